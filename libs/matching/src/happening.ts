import type { Booking, BookingEvent, BookingStep, Instant, NoticeType } from '@roomlog/contracts';

type Always = 'id' | 'hotelId' | 'roomId' | 'start' | 'end' | 'status' | 'private';
type IfKnown = 'sections' | 'bookedBy' | 'bookedFor' | 'layout' | 'attendees' | 'paid' | 'importance';

/** One step of a booking, as filters read it. */
export interface Happening {
  readonly type: NoticeType;
  readonly step: BookingStep;
  readonly booking: Pick<Booking, Always> & Partial<Pick<Booking, IfKnown>>;
  readonly was?: BookingEvent['was'];
  readonly typeId?: string;
  readonly capacity?: number;
  readonly site: string;
  readonly title?: string;
  readonly customer?: string;
  /** Milliseconds that the hotel's clocks are ahead of UTC. It is asked only of this step's own starts and ends. */
  readonly offsetAt: (instant: Instant) => number;
}
