import { LAYOUTS, type LayoutName, type Policy, type PolicyInForce, type RoomSettings } from '@roomlog/contracts';
import { policyInForceOf } from '../policy/policy.js';
import { Timetable } from '../policy/timetable.js';
import { MINUTE } from '../time/wall-clock.js';

export interface HotelSettings {
  readonly timeZone: string;
  readonly policy?: Policy;
}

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
  readonly layouts: readonly LayoutName[];
  /** The longest buffers of any layout: how far away a neighbour can still be in the way. */
  readonly reach: Omit<Arrangement, 'capacity'>;
  readonly #usual: Arrangement;
  readonly #byLayout = new Map<LayoutName, Arrangement>();

  constructor(
    readonly roomId: string,
    readonly settings: RoomSettings,
    hotel: HotelSettings | undefined,
  ) {
    this.zone = hotel?.timeZone ?? 'UTC';
    this.policy = policyInForceOf(hotel?.policy, settings.policy);
    this.timetable = new Timetable(this.policy);
    this.#usual = arrangementOf(settings);
    for (const name of LAYOUTS) {
      const layout = settings.layouts?.[name];
      if (layout) this.#byLayout.set(name, arrangementOf({ ...settings, ...layout }));
    }
    this.layouts = [...this.#byLayout.keys()];
    const all = [this.#usual, ...this.#byLayout.values()];
    this.reach = {
      setup: Math.max(...all.map(({ setup }) => setup)),
      teardown: Math.max(...all.map(({ teardown }) => teardown)),
    };
  }

  /** A booking can outlive its layout, and then has the room's usual one. */
  arranged(layout: LayoutName | undefined): Arrangement {
    return (layout && this.#byLayout.get(layout)) ?? this.#usual;
  }
}

function arrangementOf({ capacity, setupMinutes = 0, teardownMinutes = 0 }: RoomSettings): Arrangement {
  return { capacity, setup: setupMinutes * MINUTE, teardown: teardownMinutes * MINUTE };
}
