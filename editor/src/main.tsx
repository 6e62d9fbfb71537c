import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/layout.css";
import "./ui/lists.css";
import { render } from "preact";
import { link, viewLink } from "./link/links";
import { App } from "./shell/App";
import { followSaving } from "./show/saving";
import { followTransport } from "./show/transport";
import { obeyKey } from "./ui/commands";

link.start();
viewLink.start();
followTransport();
followSaving();
addEventListener("keydown", obeyKey);
render(<App />, document.body);
