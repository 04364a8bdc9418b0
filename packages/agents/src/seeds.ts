/** The seed of the nth game, from 0. A board that came twice would be known the second time. */
export function seedOf(seed: string, game: number): string {
  return game === 0 ? seed : `${seed}/${game}`;
}
