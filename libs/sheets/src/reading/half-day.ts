import { DAY } from '@roomlog/domain';
import { plain } from './grid.js';
import type { Said } from './row-cells.js';

const HALF = DAY / 2;
/** Such as 2:30. With a zero before it, or seconds after it, it comes from a clock of 24 hours. */
const BARE = /(?:^|\s)(?:[1-9]|1[01])(?:[:.]\d\d)?$/;
const MERIDIEM = /\d\s*[ap]\.?\s?m\b/;

const isBare = ({ text }: Said): boolean => BARE.test(text);
const hasMeridiem = ({ text }: Said): boolean => MERIDIEM.test(plain(text));

/** The time that may mean the afternoon, as in "2:00 to 3:00 PM" and "9:00 to 5:00", of a row that lasts `length` as written. */
export function doubtfulHalf(from: Said, to: Said, length: number): Said | undefined {
  if (length <= HALF || length >= DAY) return undefined;
  const [start = 0, end = 0] = [from.clock, to.clock];
  if (end > start) return isBare(from) && hasMeridiem(to) ? from : undefined;
  const mayCountToTwelve = start < HALF + HALF / 12 || hasMeridiem(from);
  return !to.day && isBare(to) && mayCountToTwelve ? to : undefined;
}
