import { Alert, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import type { ErasureView } from '@roomlog/contracts';
import { IconCheck, IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { read } from '../../api/queries.js';
import { Card } from '../../shell/Card.js';
import { Failure, Loading } from '../../shell/states.js';
import { ON_DEMAND } from './dossier.js';
import { Entries, type Ticked } from './Entries.js';
import { Review } from './Review.js';

const route = getRouteApi('/admin/personal-data');

/** What is searched for stays out of the address, which browsers and proxies keep. */
export function PersonalData(): ReactNode {
  const { user: linkedId } = route.useSearch();
  const navigate = route.useNavigate();
  const [typed, setTyped] = useState('');
  const [q, setQ] = useState('');
  const [chosen, setChosen] = useState<Ticked>();
  const [erased, setErased] = useState<ErasureView>();
  const linked = useQuery({ ...read('GET /users/{id}', { id: linkedId ?? '' }), enabled: linkedId !== undefined });
  const found = useQuery({
    queryKey: ['POST /personal-data/search', q],
    queryFn: () => api('POST /personal-data/search', { body: { q } }),
    enabled: q !== '',
    ...ON_DEMAND,
  });
  const ticked = chosen ?? { customers: [], user: linked.data };
  const subject = { customers: ticked.customers.map(({ key }) => key), userId: ticked.user?.id };
  const hasSubject = subject.customers.length > 0 || subject.userId !== undefined;

  function search(): void {
    setErased(undefined);
    if (typed.trim() === q) void found.refetch();
    setQ(typed.trim());
  }

  function finish(outcome: ErasureView): void {
    setErased(outcome);
    setChosen({ customers: [], user: undefined });
    setTyped('');
    setQ('');
    void navigate({ search: (before) => ({ ...before, user: undefined }), replace: true });
  }

  return (
    <Stack>
      <Text c="dimmed" size="sm">
        {t('Find all that is held on a customer, a visitor or a user, hand it to them, or erase it.')}
      </Text>
      {erased && <Erased {...erased} />}
      <Card
        title={t('Who is it?')}
        note={t('One person can have been entered in several ways. Tick each that is theirs.')}
      >
        <form
          role="search"
          onSubmit={(event) => {
            event.preventDefault();
            search();
          }}
        >
          <Group gap="xs" wrap="nowrap">
            <TextInput
              type="search"
              aria-label={t('Name, email, phone or ID')}
              placeholder={t('Name, email, phone or ID')}
              leftSection={<IconSearch size={16} />}
              autoComplete="off"
              maxLength={200}
              flex="0 1 420px"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button type="submit" flex="none" disabled={typed.trim().length < 2}>
              {t('Search')}
            </Button>
          </Group>
        </form>
        <Failure error={linked.error} />
        <Failure error={found.error} retry={found.refetch} />
        {found.isLoading ? <Loading /> : <Entries found={found.data} ticked={ticked} onChange={setChosen} />}
      </Card>
      {hasSubject && <Review key={JSON.stringify(subject)} subject={subject} ticked={ticked} onErased={finish} />}
    </Stack>
  );
}

function Erased({ bookings, subscriptions, user }: ErasureView): ReactNode {
  const parts = [
    user && t("The user's details are gone."),
    bookings > 0 &&
      t('{{count}} bookings have lost their texts.', {
        count: bookings,
        defaultValue_one: '{{count}} booking has lost its texts.',
      }),
    subscriptions > 0 &&
      t('{{count}} subscriptions have ended.', {
        count: subscriptions,
        defaultValue_one: '{{count}} subscription has ended.',
      }),
    t('If you ever restore an older backup, erase them again.'),
  ];
  return (
    <Alert icon={<IconCheck />} title={t('Erased')}>
      {parts.filter(Boolean).join(' ')}
    </Alert>
  );
}
