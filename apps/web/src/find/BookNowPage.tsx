import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { IconDoorOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import type { InputOf } from '../api/client.js';
import { explain, Unreachable } from '../api/problem.js';
import { readAll, useWrite } from '../api/queries.js';
import { InDoubt } from '../booking/InDoubt.js';
import { useHotel } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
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
  /** The room of a tap that got no answer. */
  const [doubt, setDoubt] = useState<string>();
  const book = useWrite('POST /bookings');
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

  function send(input: InputOf<'POST /bookings'>): void {
    if (book.isPending || booked) return;
    const roomName = free.data?.find(({ room }) => room.id === input.body.roomId)?.room.name ?? doubt ?? '';
    book.mutate(input, {
      onSettled: (_, error) => setDoubt(error instanceof Unreachable ? roomName : undefined),
      onSuccess: (booking) => setBooked({ booking, roomName }),
      onError: (error) =>
        error instanceof Unreachable || notifications.show({ color: 'red', title: roomName, message: explain(error) }),
    });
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
                        onClick={() => send({ body: { roomId: room.id, title: t('Walk-in'), ...fromNow(minutes) } })}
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
      {doubt !== undefined && (
        <Dialog opened centered size={440} title={doubt} onClose={() => book.isPending || setDoubt(undefined)}>
          <InDoubt />
          <Button fullWidth mt="md" loading={book.isPending} onClick={() => book.variables && send(book.variables)}>
            {t('Try again')}
          </Button>
        </Dialog>
      )}
      {booked && <BookedNow {...booked} onClose={() => setBooked(undefined)} />}
    </Page>
  );
}
