import { Button, Group, Paper, Progress, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { Hotel, RoomType } from '@roomlog/contracts';
import { IconSparkles } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Navigate } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { queryClient, read, readAll } from '../../api/queries.js';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { Failure, Loaded } from '../../shell/states.js';
import { HotelForm } from '../hotels/HotelForm.js';
import { RoomTypeForm } from '../room-types/RoomTypeForm.js';
import { RoomForm } from '../rooms/RoomForm.js';

export function WelcomePage(): ReactNode {
  useDocumentTitle(`${t('Welcome')} · Roomlog`);
  return useUser().may('administer', undefined) ? <FirstRun /> : <Navigate to="/" replace />;
}

/** The step follows from what exists, so the first run resumes where it was left, in any browser. */
function FirstRun(): ReactNode {
  const { hotel } = useHotels();
  const types = useQuery(readAll('GET /room-types', { query: {} }));
  const rooms = useQuery(read('GET /rooms', { query: { limit: 1 } }));
  const sample = useMutation({
    mutationFn: () => api('POST /sample', {}),
    onSettled: () => queryClient.invalidateQueries(),
  });
  if (hotel && rooms.data?.items.length && !sample.isPending) return <Navigate to="/" replace />;
  return (
    <Stack maw={600} mx="auto" pt={{ sm: 'xl' }} gap="lg">
      <div>
        <Title order={1}>{t('Welcome to Roomlog')}</Title>
        <Text c="dimmed">{t('Three short steps, and your first room can be booked.')}</Text>
      </div>
      <Loaded query={rooms}>
        {() => (
          <Loaded query={types}>
            {(known) => <Step hotel={sample.isPending ? undefined : hotel} types={known} />}
          </Loaded>
        )}
      </Loaded>
      {(!hotel || sample.isPending) && (
        <Paper withBorder p="lg">
          <Group>
            <ThemeIcon variant="light" size={44} radius="xl">
              <IconSparkles size={22} stroke={1.6} />
            </ThemeIcon>
            <div style={{ flex: '1 1 220px' }}>
              <Title order={2} size="h3">
                {t('Just looking?')}
              </Title>
              <Text size="sm" c="dimmed">
                {t('Try five invented hotels, with rooms and a few weeks of bookings.')}
              </Text>
            </div>
            <Button variant="default" loading={sample.isPending} onClick={() => sample.mutate()}>
              {t('Load the sample')}
            </Button>
          </Group>
        </Paper>
      )}
      <Failure error={sample.error} />
    </Stack>
  );
}

function stepFor(hotel: Hotel | undefined, types: RoomType[]): { number: number; title: string; form: ReactNode } {
  if (!hotel) return { number: 1, title: t('Add your first hotel'), form: <HotelForm /> };
  if (types.length === 0) return { number: 2, title: t('Name a type of room'), form: <RoomTypeForm /> };
  const title = t('Add a room to {{name}}', { name: hotel.name });
  return { number: 3, title, form: <RoomForm hotelId={hotel.id} types={types} /> };
}

function Step({ hotel, types }: { hotel: Hotel | undefined; types: RoomType[] }): ReactNode {
  const { number, title, form } = stepFor(hotel, types);
  return (
    <Paper withBorder p="lg">
      <Group grow gap={6} aria-hidden>
        {[1, 2, 3].map((step) => (
          <Progress key={step} size="sm" value={step <= number ? 100 : 0} />
        ))}
      </Group>
      <div aria-live="polite">
        <Text size="xs" c="dimmed" mt="md">
          {t('Step {{number}} of 3', { number })}
        </Text>
        <Title order={2} mb="md">
          {title}
        </Title>
      </div>
      {form}
    </Paper>
  );
}
