import { useSessionStorage } from '@mantine/hooks';

export interface Ticks {
  readonly has: (id: string) => boolean;
  readonly toggle: (id: string) => void;
  readonly clear: () => void;
  readonly count: number;
}

/** Who is accounted for. It outlasts a reload but not the tab, so the next evacuation starts with nobody ticked. */
export function useTicks(hotelId: string): Ticks {
  const [ids, setIds, clear] = useSessionStorage<string[]>({ key: `roomlog.roll-call.${hotelId}`, defaultValue: [] });
  const ticked = new Set(ids);
  return {
    has: (id) => ticked.has(id),
    toggle: (id) => setIds((old) => (old.includes(id) ? old.filter((each) => each !== id) : [...old, id])),
    clear,
    count: ticked.size,
  };
}
