// The position in the analyser. Each tab has its own, and it outlives a reload.
import type { Position } from "@minesweeper/client";
import { type Dimensions, PRESETS } from "@minesweeper/engine";
import { signal } from "@preact/signals";
import { go, links } from "../route.ts";
import { onSignOut } from "../server.ts";
import { storedInTab } from "../stored.ts";

const MOST_UNDOS = 200;

export const position = storedInTab("position", allCovered(PRESETS.beginner));
export const earlierPositions = signal<readonly Position[]>([]);

// It may have come from the player's replay.
onSignOut(() => {
  position.value = allCovered(PRESETS.beginner);
  earlierPositions.value = [];
});

export function analysePosition(wanted: Position): void {
  changePosition(wanted);
  go(links.analyser);
}

export function changePosition(next: Position): void {
  if (JSON.stringify(next) === JSON.stringify(position.value)) return;
  earlierPositions.value = [...earlierPositions.value, position.value].slice(-MOST_UNDOS);
  position.value = next;
}

export function undo(): void {
  position.value = earlierPositions.value.at(-1) ?? position.value;
  earlierPositions.value = earlierPositions.value.slice(0, -1);
}

export function allCovered({ width, height, mines }: Dimensions): Position {
  return { mines, rows: Array.from({ length: height }, () => ".".repeat(width)) };
}
