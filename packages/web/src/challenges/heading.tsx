import type { ListedChallenge } from "@minesweeper/client";
import type { VNode } from "preact";
import { boardsOf, closingOf, seatsOf, titleOf } from "./words.ts";

export function Heading({ details }: { readonly details: ListedChallenge }): VNode {
  const { title, organiser } = details;
  return (
    <>
      <h2 class="name">
        <bdi>{titleOf(details)}</bdi>
      </h2>
      <p class="quiet name">
        {boardsOf(details)}. {closingOf(details)}. {seatsOf(details)}{" "}
        {title && organiser && (
          <>
            By <bdi>{organiser.username}</bdi>.
          </>
        )}
      </p>
    </>
  );
}
