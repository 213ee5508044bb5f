import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView, RoomView } from '@roomlog/contracts';
import { IconDoorOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { explain } from '../api/problem.js';
import { readAll } from '../api/queries.js';
import { useHotel } from '../hotels/hotels.js';
import { labelOf } from '../offline/label.js';
import { useErrand } from '../offline/use-errand.js';
import { WaitingDialog } from '../offline/Waiting.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import { nowAt } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { BookedNow } from './BookedNow.js';
import { RoomCard, RoomCards } from './RoomCard.js';

const MINUTE = 60_000;
const LENGTHS = [15, 30, 60];
const PAGE = 24;

/** As instants, which stay right in the hour that the clocks repeat. */
function fromNow(minutes: number): { start: string; end: string } {
  const start = Math.floor(Date.now() / MINUTE) * MINUTE;
  return { start: new Date(start).toISOString(), end: new Date(start + minutes * MINUTE).toISOString() };
}

export function BookNowPage(): ReactNode {
  const hotel = useHotel();
  const mayBook = useUser().may('book', hotel.id);
  const [shown, setShown] = useState(PAGE);
  const [booked, setBooked] = useState<{ booking: BookingView; roomName: string }>();
  const { send, overdue, leave } = useErrand();
  const free = useQuery({
    queryKey: ['GET /availability', 'now', hotel.id],
    refetchInterval: () => MINUTE - (Date.now() % MINUTE),
    async queryFn(context) {
      const lists = await Promise.all(
        LENGTHS.map((minutes) =>
          readAll('GET /availability', { query: { hotelId: hotel.id, ...fromNow(minutes) } }).queryFn(context),
        ),
      );
      const ids = lists.map((list) => new Set(list.map(({ id }) => id)));
      // A room with a shortest booking is in the longer lists alone.
      const rooms = [...new Map(lists.flat().map((room) => [room.id, room])).values()];
      return rooms.map((room) => ({
        room,
        lengths: LENGTHS.filter((_, index) => ids[index]?.has(room.id)),
      }));
    },
  });

  function book({ id: roomId, name: roomName }: RoomView, minutes: number): void {
    if (booked) return;
    const body = { roomId, title: t('Walk-in'), ...fromNow(minutes) };
    const local = (instant: string): string => nowAt(hotel.timeZone, Date.parse(instant));
    const label = labelOf(roomName, { start: local(body.start), end: local(body.end) });
    send(
      { route: 'POST /bookings', input: { body }, label },
      (booking) => booking && setBooked({ booking: booking as BookingView, roomName }),
      (refusal) => notifications.show({ color: 'red', title: roomName, message: explain(refusal) }),
    );
  }

  return (
    <Page
      title={t('Book now')}
      note={
        <>
          {t('Free this minute.')} <ZoneNote timeZone={hotel.timeZone} />
        </>
      }
    >
      <Loaded query={free}>
        {(rooms) =>
          rooms.length === 0 ? (
            <Empty icon={IconDoorOff} title={t('No room can be had right now')}>
              {t('Each is taken, closed, or must be booked ahead. One appears here as soon as that changes.')}
            </Empty>
          ) : (
            <>
              <RoomCards>
                {rooms.slice(0, shown).map(({ room, lengths }) => (
                  <RoomCard key={room.id} room={room}>
                    {LENGTHS.map((minutes) => (
                      <Button
                        key={minutes}
                        variant="light"
                        size="md"
                        fz="sm"
                        px={0}
                        disabled={!mayBook || !lengths.includes(minutes)}
                        aria-label={t('{{minutes}} min in {{room}}', { minutes, room: room.name })}
                        onClick={() => book(room, minutes)}
                      >
                        {t('{{minutes}} min', { minutes })}
                      </Button>
                    ))}
                  </RoomCard>
                ))}
              </RoomCards>
              {rooms.length > shown && (
                <Button variant="default" mx="auto" onClick={() => setShown(shown + PAGE)}>
                  {t('Show more rooms')}
                </Button>
              )}
            </>
          )
        }
      </Loaded>
      {overdue && <WaitingDialog delivery={overdue} onClose={leave} />}
      {booked && <BookedNow {...booked} onClose={() => setBooked(undefined)} />}
    </Page>
  );
}
