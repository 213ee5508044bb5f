const USUAL = 1000;
const LONGEST = 10 * 60_000;

/** Until when each site has asked to be spared. One that sheds writes may still serve reads, so the method counts. */
const rests = new Map<string, number>();

/** In milliseconds, and a little more, so that the desks that were turned away together do not return together. */
export function retryAfter({ headers }: Response): number {
  const asked = Number(headers.get('Retry-After')) * 1000;
  return Math.min(asked || USUAL, LONGEST) * (1 + Math.random() / 4);
}

export function grantRest(site: string, method: string, milliseconds: number): void {
  rests.set(`${method} ${site}`, performance.now() + milliseconds);
}

export function restLeft(site: string, method: string): number {
  return Math.max((rests.get(`${method} ${site}`) ?? 0) - performance.now(), 0);
}
