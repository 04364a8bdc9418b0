import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export const BROWSERS = ["chrome123", "firefox121", "safari17.5"];

/** esbuild's `define` for a script with a board in it, whose shadow root takes its styles as text. */
export function boardStyles(): Record<string, string> {
  return { BOARD_CSS: literalOf("board.css"), FRAME_CSS: literalOf("frame.css") };
}

function literalOf(file: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL(`../src/styles/${file}`, import.meta.url))],
    bundle: true,
    minify: true,
    target: BROWSERS,
    loader: { ".svg": "dataurl" },
    write: false,
  });
  return JSON.stringify(outputFiles[0]?.text);
}
