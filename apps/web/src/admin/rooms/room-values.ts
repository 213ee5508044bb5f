import { LAYOUTS, type LayoutName, type NewRoom, type RoomView } from '@roomlog/contracts';

/** A number field holds text while it is empty. */
type Typed = number | string;

interface Seating {
  capacity: Typed;
  setupMinutes: Typed;
  teardownMinutes: Typed;
}

export interface RoomValues extends Seating {
  id: string;
  name: string;
  typeId: string;
  amenities: string[];
  sections: string[];
  layouts: Record<LayoutName, Seating & { offered: boolean }>;
}

const seatingOf = (given: Partial<Seating> = {}): Seating => ({
  capacity: given.capacity ?? '',
  setupMinutes: given.setupMinutes ?? '',
  teardownMinutes: given.teardownMinutes ?? '',
});

export function valuesOf(room: Partial<RoomView>): RoomValues {
  const { name = '', typeId = '', amenities = [], sections = [], layouts = {} } = room;
  const rows = LAYOUTS.map((each) => [each, { offered: each in layouts, ...seatingOf(layouts[each]) }]);
  return { id: '', name, typeId, amenities, sections, ...seatingOf(room), layouts: Object.fromEntries(rows) };
}

const unlessEmpty = (typed: Typed): number | undefined => (typed === '' ? undefined : Number(typed));

export function fieldsOf(values: RoomValues): Omit<NewRoom, 'id' | 'hotelId' | 'policy'> {
  const layouts = Object.entries(values.layouts)
    .filter(([, { offered }]) => offered)
    .map(([name, layout]) => [
      name,
      {
        capacity: Number(layout.capacity),
        setupMinutes: unlessEmpty(layout.setupMinutes),
        teardownMinutes: unlessEmpty(layout.teardownMinutes),
      },
    ]);
  return {
    name: values.name,
    typeId: values.typeId,
    amenities: values.amenities,
    sections: values.sections.length > 0 ? values.sections : undefined,
    capacity: Number(values.capacity),
    setupMinutes: Number(values.setupMinutes),
    teardownMinutes: Number(values.teardownMinutes),
    layouts: Object.fromEntries(layouts),
  };
}
