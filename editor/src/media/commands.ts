import { defineCommands } from "../ui/commands";
import { notifyOfFailure } from "../ui/notices";
import { missingFiles } from "./files";
import { importFiles, mediaTab } from "./importing";
import { relinkMissing } from "./relinking";
import { askForFiles } from "./upload";

function search(tab: typeof mediaTab.value): void {
  mediaTab.value = tab;
  // After the tab has been drawn.
  setTimeout(() => document.querySelector<HTMLInputElement>(".media-panel input[type=search]")?.select());
}

export const mediaCommands = defineCommands(
  "Media and layers",
  {
    import: { title: "Import files", keys: ["Ctrl+I"], whileTyping: true, run: () => importFiles(askForFiles()) },
    findMedia: { title: "Search the media", keys: ["Shift+M"], run: () => search("Media") },
    findLayer: { title: "Search the kinds of layer", keys: ["Shift+A"], run: () => search("Layers") },
    add: { title: "Add what is chosen there at the playhead", keys: ["Enter"] },
    relink: {
      title: "Relink missing files",
      keys: ["Shift+R"],
      enabled: () => missingFiles.value.length > 0,
      run: () => relinkMissing().catch(notifyOfFailure),
    },
  },
  { workspaces: ["edit"] },
);
