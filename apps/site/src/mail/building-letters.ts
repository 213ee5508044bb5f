import type { FaultView, Notification, VisitView } from '@roomlog/contracts';
import type { Parcel } from '../deliveries/transport.js';
import { known } from './facts.js';
import type { Tone } from './letter.js';
import type { Matter, Places } from './matter.js';
import { shortDay, spokenPeriod, spokenTime } from './spoken-time.js';

const SHOW_THE_CODE = 'Please show this code at the reception or the kiosk when you arrive.';

const WORDS: Record<NonNullable<Notification['news']>, [heading: string, tone: Tone, ...paragraphs: string[]]> = {
  invited: ['Your invitation', 'good', 'We look forward to your visit.', SHOW_THE_CODE],
  moved: ['Your visit has changed', 'notice', 'The time or the room of your visit has changed.', SHOW_THE_CODE],
  due: ['Reminder', 'good', 'Your visit is coming up, and we look forward to seeing you.', SHOW_THE_CODE],
  'called-off': [
    'Your visit is cancelled',
    'ended',
    'You are no longer expected. Please ask your host if this surprises you.',
  ],
  arrived: ['Your visitor is here', 'good', 'Your visitor has signed in.'],
  severe: [
    'A room cannot be used',
    'ended',
    'A severe fault was reported. You can close the room, and relocate its meetings.',
  ],
  assigned: ['A fault for you', 'notice', 'This fault is yours to see to.'],
  fixed: ['A fault is fixed', 'good', 'The fault that you reported is fixed. Thank you.'],
};

export function ofVisit(visit: VisitView, { view, meeting }: Parcel, { rooms }: Places): Matter {
  const [heading, tone, ...news] = WORDS[view.news ?? 'invited'];
  const { id, hotelId, visitor, host, start, pass } = visit;
  const room = rooms.get(visit.roomId ?? '')?.name;
  const search = new URLSearchParams({ hotel: hotelId, date: start.slice(0, 10) });
  const matter = { heading, tone, news, page: { label: 'Open the visitors', url: `/visitors?${search.toString()}` } };
  if (view.news === 'arrived') {
    const since = spokenTime(visit.arrivedAt ?? view.at);
    const facts = known(['Visitor', visitor?.name], ['Company', visitor?.company], ['Since', since], ['Room', room]);
    return { ...matter, topic: visitor?.name ?? since, facts, cause: 'your visitor' };
  }
  return {
    ...matter,
    topic: [meeting, spokenTime(start, shortDay)].filter(Boolean).join(', '),
    facts: known(['Meeting', meeting], ['When', spokenPeriod(visit)], ['Room', room], ['Host', host?.name]),
    code: view.news === 'called-off' ? undefined : pass,
    thread: id,
    cause: 'your visit',
  };
}

export function ofFault(fault: FaultView, { view }: Parcel, { rooms }: Places): Matter {
  const [heading, tone, ...news] = WORDS[view.news ?? 'assigned'];
  const { id, hotelId, roomId, item, description, remedy, reportedBy } = fault;
  const room = rooms.get(roomId)?.name ?? roomId;
  const search = new URLSearchParams({ hotel: hotelId, fault: id });
  return {
    heading,
    tone,
    news,
    topic: item ? `${item} in ${room}` : room,
    facts: known(
      ['Room', room],
      ['What', item],
      ['Fault', description],
      ['Found by', reportedBy?.name],
      ['Remedy', remedy],
    ),
    page: { label: 'Open the fault', url: `/faults?${search.toString()}` },
    thread: id,
    cause: 'a fault at the hotel',
  };
}
