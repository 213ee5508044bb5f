import type { Credentials } from '@roomlog/contracts';
import { HEARTBEAT } from '@roomlog/streaming';

/** In milliseconds. */
export interface Timing {
  /** Screens that need the link changed are gathered for this long. */
  readonly gather: number;
  /** What no screen wants any longer is still asked for this long, as screens come back. */
  readonly linger: number;
  /** A parent that says nothing for this long is taken for dead. */
  readonly silence: number;
  /** What upstream said of a token admits screens for this long. */
  readonly trust: number;
  /** How often upstream is asked again about those who are connected. */
  readonly recheck: number;
}

export const TIMING: Timing = {
  gather: 250,
  linger: 10_000,
  silence: HEARTBEAT * 2 + 5000,
  trust: 5000,
  recheck: 30_000,
};

export interface RelaySettings {
  /** The origins of sites or relays, in the order in which they are tried. */
  readonly upstream: readonly string[];
  readonly credentials: Credentials;
  readonly host: string;
  readonly port: number;
  readonly timing?: Partial<Timing>;
  /** A screen that is more decisions behind than this catches up on a link of its own. */
  readonly maxRewind?: number;
}
