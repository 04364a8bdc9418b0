import { expect, test } from "vitest";
import { readReply } from "./reply.ts";

test.each([
  "reveal 3 4",
  "REVEAL (3, 4).",
  "**Move:** `Reveal[3,4]`",
  "[reveal 3 4]\r\n",
  "```\nreveal 3 4\n```",
  "I could flag 1 1, but the 1 at (2, 3) is satisfied.\n\nreveal 3 4",
  "reveal 3 4 because the 1 at (2, 3) has its mine",
  "reveal 3 4\nThis will reveal 2 more cells.",
  "I will reveal the cell at x=3, y=4",
  "reveal y: 4, x: 3",
  "Reveal row 4, column 3",
  "It cannot be a mine, so reveal 3 4",
  "Do not reveal 1 1.\nreveal 3 4",
  "<think>reveal 0 0? No.</think>reveal 3 4",
  "$\\boxed{\\text{reveal } 3, 4}$",
  '```json\n{"kind": "reveal", "x": 3, "y": 4}\n```',
  '{\n  "y": "4",\n  "x": 3,\n  "action": "Reveal"\n}',
  '{"move": "reveal 3 4"}',
  "reveal（３，４）",
])("%j is a reveal at x 3, y 4", (reply) => {
  expect(readReply(reply)).toEqual({ move: { kind: "reveal", x: 3, y: 4 } });
});

test.each([
  "",
  "3 4",
  "reveal 34",
  "reveal 3 4 5",
  "reveal 3 4.5",
  "reveal 3.5 4",
  "reveal 3 4 or 5 6",
  "Either reveal (3, 4) or flag (1, 1)",
  "Should I reveal 3 4?",
  "reveal 1 1 looks good. I must not reveal 3 4",
  "What happens if I reveal 3 4",
  "reveal 3 4 would hit a mine",
  "reveal 1 1. Actually, (3, 4) is better.",
  "I thought of reveal 1 1.\nreveal B3",
  "reveal x=3 x=4",
  "reveal row 3, 4",
  '{"kind": "reveal", "x": 3}',
  "<think>I might reveal 3 4",
])("%j is invalid", (reply) => {
  expect(readReply(reply)).toEqual({ error: expect.stringContaining("End your reply") });
});
