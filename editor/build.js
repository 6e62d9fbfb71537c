// Bundles the editor into one page, with its script and its style inside, and writes that as a string in C.
// usage: node build.js PACKAGES FILE.c LICENCES.txt, where the folder PACKAGES holds node_modules
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [packages, output, licencesOutput] = process.argv.slice(2).map((path) => resolve(path));
const esbuild = createRequire(`${packages}/`)("esbuild");

const here = dirname(fileURLToPath(import.meta.url));
const { outputFiles, metafile } = esbuild.buildSync({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx"],
  nodePaths: [`${packages}/node_modules`],
  outdir: packages,
  target: ["chrome105", "firefox115", "safari16.4"],
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  write: false,
  metafile: true,
});
const [script, style] = [".js", ".css"].map((end) => outputFiles.find((file) => file.path.endsWith(end)).text);

// The licences of the packages that are bundled ask to go with every copy, and so with the page.
const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licences = [...bundled]
  .sort()
  .map((folder) => {
    const read = (name) => readFileSync(resolve(here, folder, name), "utf8");
    const { name, version } = JSON.parse(read("package.json"));
    return `== ${name} ${version} ==\n\n${read("LICENSE").trim()}\n`;
  })
  .join("\n");
writeFileSync(licencesOutput, licences);

// No other script can run in the page, and it can reach no other server.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  "style-src 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "worker-src blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
];
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#16181d"/><path d="M3 5l10-2v10l-10-2z" fill="#f0a83c"/></svg>`;

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>Scrim</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
<body><script>${script}</script></body>
</html>
<!--
${licences}-->
`;

const escaped = (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
const literal = Buffer.from(page)
  .toString("latin1")
  .replace(/[^ -~]|["?\\]/g, escaped);
writeFileSync(output, `const char editor_page[] = "${literal}";\n`);
