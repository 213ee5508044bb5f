import type { Furnishing } from './furnishing.js';
import { SHOWCASE_HOTEL as hotelId } from './sample-showcase.js';
import { hourOn } from './sample-time.js';

/** Invented, and without addresses, so that no mail goes anywhere. */
const VISITORS: [name: string, company: string, day: number, hour: number, hasArrived?: true][] = [
  ['Marit Quillfeather', 'Inkberry Press', 0, 9, true],
  ['Tomas Brindlewick', 'Kettlewick Tools', 0, 10, true],
  ['Ines Farrowdale', 'Glasswing Optics', 0, 14],
  ['Kofi Larkspur', 'Glasswing Optics', 0, 14],
  ['Yuna Thistlemere', 'Quillon Robotics', 1, 11],
];

export async function sampleVisits({ decide, nowAt, admin }: Furnishing): Promise<void> {
  for (const [index, [name, company, day, hour, hasArrived]] of VISITORS.entries()) {
    const visit = { hotelId, visitId: `sample-${index + 1}` };
    const period = { start: hourOn(nowAt(hotelId), day, hour), end: hourOn(nowAt(hotelId), day, hour + 2) };
    await decide({ type: 'ListVisitor', ...visit, terms: { hostId: admin }, period }, { visitor: { name, company } });
    if (hasArrived) await decide({ type: 'SignVisitorIn', ...visit });
  }
}
