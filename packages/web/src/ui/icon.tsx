import { ICONS } from "@minesweeper/board/icons";
import type { VNode } from "preact";

const PATHS = {
  ...ICONS,
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  odds: "M19 5L5 19M7 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M17 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  zoom: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6M7 10h6M10 7v6",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  boards: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  standings: "M3 20v-8h6M9 20V5h6v15M15 15h6v5H3",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20a7 6 0 0 1 14 0M16 4.2a3.5 3.5 0 0 1 0 6.6M18.5 14.8A7 6 0 0 1 22 20",
  plus: "M12 5v14M5 12h14",
  again: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  speed: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  save: "M12 3v12M8 11l4 4 4-4M5 20h14",
  open: "M3 6h7l2 2h9v11H3z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  eye: "M2 12q10-14 20 0-10 14-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
