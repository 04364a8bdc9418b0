const FACE = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20";

/** Strokes in a box of 24 by 24. */
export const ICONS = {
  flag: "M6 21V4l13 5-13 5",
  clock: `${FACE}M12 7v5l3 2`,
  smile: `${FACE}M9 9v1M15 9v1M8 14.5q4 4 8 0`,
  won: `${FACE}M3 9h18M6.5 9v1a2 2 0 0 0 4 0V9M13.5 9v1a2 2 0 0 0 4 0V9M8 15.5q4 3.5 8 0`,
  lost: `${FACE}M7.5 8l2.5 2.5M10 8l-2.5 2.5M14 8l2.5 2.5M16.5 8L14 10.5M8.5 17q3.5-3.5 7 0`,
} as const;

export function icon(name: keyof typeof ICONS): SVGElement {
  const SVG = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return svg;
}
