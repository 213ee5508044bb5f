import { Button, Checkbox, Group, Radio, Select, Stack, Text } from '@mantine/core';
import type { NewFeed, Person } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { readAll, useWrite } from '../api/queries.js';
import { ColleagueField } from '../booking/ColleagueField.js';
import { useHotel } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { Failure } from '../shell/states.js';

type Choice = 'me' | NewFeed['kind'];

interface Props {
  roomId?: string;
  onClose: () => void;
}

export function FeedForm({ roomId: given, onClose }: Props): ReactNode {
  const hotel = useHotel();
  const isStaff = useUser().may('serve', hotel.id);
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { hotelId: hotel.id } }));
  const [choice, setChoice] = useState<Choice>(given ? 'room' : 'me');
  const [roomId, setRoomId] = useState(given ?? null);
  const [colleague, setColleague] = useState<Person | null>(null);
  const [inFull, setInFull] = useState(!given);
  const create = useWrite('POST /feeds');
  const subjectId = { me: 'me', room: roomId, hotel: hotel.id, person: colleague?.id }[choice];

  function choose(next: Choice): void {
    setChoice(next);
    setInFull(next === 'me');
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!subjectId) return;
    const body: NewFeed = { kind: choice === 'me' ? 'person' : choice, subjectId, sight: inFull ? 'own' : 'public' };
    create.mutate({ body }, { onSuccess: onClose });
  }

  return (
    <Dialog opened size={480} title={t('New feed')} onClose={onClose}>
      <Stack component="form" onSubmit={submit}>
        <Radio.Group label={t('What it shows')} value={choice} onChange={choose}>
          <Stack gap="xs" mt="xs">
            <Radio value="me" label={t('My bookings')} />
            <Radio value="room" label={t('One room')} />
            <Radio value="hotel" label={t('All rooms of {{name}}', { name: hotel.name })} />
            {isStaff && <Radio value="person" label={t("A colleague's bookings")} />}
          </Stack>
        </Radio.Group>
        {choice === 'room' && (
          <Select
            label={t('Room')}
            searchable
            data={rooms.filter(({ retired }) => !retired).map(({ id, name }) => ({ value: id, label: name }))}
            value={roomId}
            onChange={setRoomId}
          />
        )}
        {choice === 'person' && (
          <ColleagueField
            hotelId={hotel.id}
            label={t('Colleague')}
            description={null}
            value={colleague}
            onChange={setColleague}
          />
        )}
        <Checkbox
          label={t('With private details')}
          description={t('Private titles, notes and customers’ names, as far as you see them. Never ID numbers.')}
          checked={inFull}
          onChange={({ currentTarget }) => setInFull(currentTarget.checked)}
        />
        <Text size="sm">
          {inFull
            ? t('Anyone with the address can read all of this, without signing in. Keep it to yourself.')
            : t('Anyone with the address sees the times, and the titles and organisers of what is not private.')}
        </Text>
        <Failure error={create.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('Not now')}
          </Button>
          <Button type="submit" loading={create.isPending} disabled={!subjectId}>
            {t('Make the feed')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
