import { useEffect, useState } from 'react';
import { nowAt, type WallTime } from './wall-clock.js';

const MINUTE = 60_000;

/** The time on the hotel's clock, minute by minute. */
export function useNow(timeZone: string): WallTime {
  const [instant, setInstant] = useState(Date.now);
  useEffect(() => {
    const tick = setTimeout(() => setInstant(Date.now()), MINUTE - (Date.now() % MINUTE));
    return () => clearTimeout(tick);
  }, [instant]);
  return nowAt(timeZone, instant);
}
