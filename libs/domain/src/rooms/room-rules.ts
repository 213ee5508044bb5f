import {
  LAYOUTS,
  type HotelSettings,
  type LayoutName,
  type Period,
  type PolicyInForce,
  type RoomSettings,
  type Stock,
} from '@roomlog/contracts';
import type { Entry } from '../booking/calendar.js';
import { deskPolicyOf } from '../desks/desk-day.js';
import { policyInForceOf } from '../policy/policy.js';
import { Timetable } from '../policy/timetable.js';
import { MINUTE } from '../time/wall-clock.js';

/** A room as it is set up for one meeting. Buffers are in milliseconds. */
export interface Arrangement {
  readonly capacity: number;
  readonly setup: number;
  readonly teardown: number;
}

/** A room's settings and its hotel's, made ready for deciding. */
export class RoomRules {
  readonly zone: string;
  readonly policy: PolicyInForce;
  readonly timetable: Timetable;
  readonly stock: Stock;
  /** Whether it or its hotel has limits for members. Its bookings count for them even where it lifts them. */
  readonly isCounted: boolean;
  readonly layouts: readonly LayoutName[];
  /** The longest buffers of any layout, here or in a hall around it: how far away a neighbour can still be in the way. */
  readonly reach: Omit<Arrangement, 'capacity'>;
  readonly #usual: Arrangement;
  readonly #byLayout = new Map<LayoutName, Arrangement>();

  constructor(
    readonly roomId: string,
    readonly settings: RoomSettings,
    hotel: HotelSettings | undefined,
    /** Those that it is a section of. */
    private readonly halls: readonly RoomRules[] = [],
  ) {
    this.zone = hotel?.timeZone ?? 'UTC';
    this.policy = (settings.desk ? deskPolicyOf : policyInForceOf)(hotel?.policy, settings.policy);
    const limits = [this.policy, hotel?.policy].flatMap((each) => [each?.bookingsPerDay, each?.minutesPerWeek]);
    this.isCounted = !settings.desk && limits.some((limit) => typeof limit === 'number');
    this.stock = hotel?.equipment ?? [];
    this.timetable = new Timetable(this.policy);
    this.#usual = arrangementOf(settings);
    for (const name of LAYOUTS) {
      const layout = settings.layouts?.[name];
      if (layout) this.#byLayout.set(name, arrangementOf({ ...settings, ...layout }));
    }
    this.layouts = [...this.#byLayout.keys()];
    const all = [this.#usual, ...this.#byLayout.values(), ...halls.map(({ reach }) => reach)];
    this.reach = {
      setup: Math.max(...all.map(({ setup }) => setup)),
      teardown: Math.max(...all.map(({ teardown }) => teardown)),
    };
  }

  /** A booking can outlive its layout, and then has the room's usual one. */
  arranged(layout: LayoutName | undefined): Arrangement {
    return (layout && this.#byLayout.get(layout)) ?? this.#usual;
  }

  /** For an entry of this room's calendar, which may be a hall's. */
  arrangedFor({ roomId = this.roomId, layout }: Entry): Arrangement {
    const hall = roomId === this.roomId ? undefined : this.halls.find((each) => each.roomId === roomId);
    return (hall ?? this).arranged(layout);
  }

  /** Whatever lies outside this cannot be in the period's way. */
  near({ start, end }: Period): Period {
    const margin = this.reach.setup + this.reach.teardown;
    return { start: start - margin, end: end + margin };
  }
}

function arrangementOf({ capacity, setupMinutes = 0, teardownMinutes = 0 }: RoomSettings): Arrangement {
  return { capacity, setup: setupMinutes * MINUTE, teardown: teardownMinutes * MINUTE };
}
