import { Alert, Anchor, Button, Group, Paper, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { GuestRequestView } from '@roomlog/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useRef, useState, type ReactNode } from 'react';
import { queryClient } from '../api/queries.js';
import { dayOf, zoneName } from '../time/wall-clock.js';
import { askHotel } from './client.js';
import { Frame, NoPage } from './Frame.js';
import { publicPageOf } from './paths.js';
import { RequestFacts } from './RequestFacts.js';
import { standingOf } from './standing.js';
import { Trouble } from './Trouble.js';

const KEY = (token: string): string[] => ['request', token];

/** Opening it changes nothing, as mail scanners follow links. */
export function RequestPage({ token }: { token: string }): ReactNode {
  const query = useQuery({
    queryKey: KEY(token),
    queryFn: () => askHotel('POST /public/requests/state', { body: { token } }),
  });
  if (query.data) return <Request request={query.data} token={token} />;
  return (
    <NoPage query={query} title={t('This link does not work')}>
      {t('Open the whole link from your mail, or contact the hotel.')}
    </NoPage>
  );
}

function Request({ request, token }: { request: GuestRequestView; token: string }): ReactNode {
  const { status, hotel, moved, erased, cancellable } = request;
  const [Picture, colour, heading, outlook] = standingOf(request);
  const news = useRef<HTMLDivElement>(null);
  const [isLeaving, setLeaving] = useState(false);
  const { mutate, error, isPending } = useMutation({
    mutationFn: (step: 'confirm' | 'cancel') => askHotel(`POST /public/requests/${step}`, { body: { token } }),
    async onSuccess(answer) {
      // A reading that set out before the step would put the old state back.
      await queryClient.cancelQueries({ queryKey: KEY(token) });
      queryClient.setQueryData(KEY(token), answer);
      setLeaving(false);
      news.current?.focus();
    },
  });
  const isConfirmed = status === 'confirmed';

  return (
    <Frame hotel={hotel.name} narrow>
      <Paper withBorder radius="lg" shadow="sm" p={{ base: 'md', xs: 'xl' }}>
        <Stack>
          <Stack ref={news} tabIndex={-1} role="status" align="center" ta="center" gap={6} style={{ outline: 'none' }}>
            <ThemeIcon variant="light" color={colour} size={56} radius="xl">
              <Picture size={28} stroke={1.6} />
            </ThemeIcon>
            <Title order={2} fz="xl">
              {heading}
            </Title>
            <Text c="dimmed">{outlook}</Text>
          </Stack>
          {moved && (
            <Alert role="note" color="orange">
              {t('We have changed the room or the time since you asked.')}
            </Alert>
          )}
          <RequestFacts request={request} />
          {erased && <Text size="sm">{t('Your details have been erased.')}</Text>}
          <Trouble error={error} />
          {status === 'unconfirmed' && (
            <Button size="md" loading={isPending} onClick={() => mutate('confirm')}>
              {t('Confirm my request')}
            </Button>
          )}
          {cancellable && !isLeaving && (
            <Button size="md" variant="default" onClick={() => setLeaving(true)}>
              {isConfirmed ? t('Cancel my booking') : t('Withdraw my request')}
            </Button>
          )}
          {cancellable && isLeaving && (
            <Stack gap="xs">
              <Text fw={600} ta="center">
                {t('Cancel it for good?')}
              </Text>
              <Group grow>
                <Button size="md" variant="default" autoFocus onClick={() => setLeaving(false)}>
                  {t('Keep it')}
                </Button>
                <Button size="md" color="red" loading={isPending} onClick={() => mutate('cancel')}>
                  {t('Yes, cancel')}
                </Button>
              </Group>
            </Stack>
          )}
          {isConfirmed && !cancellable && (
            <Text size="sm">{t('To change or cancel it, please contact the hotel.')}</Text>
          )}
        </Stack>
      </Paper>
      <Text size="sm" c="dimmed" ta="center">
        {t("Times are the hotel's: {{zone}}.", { zone: zoneName(hotel.timeZone) })}
      </Text>
      <Anchor href={`${publicPageOf(hotel.id)}?date=${dayOf(request.start)}`} mx="auto" fw={600}>
        {t('See our rooms and free times')}
      </Anchor>
    </Frame>
  );
}
