import { Button, Group, Pagination } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import type { Hotel } from '@roomlog/contracts';
import { IconClipboardText, IconPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Card } from '../shell/Card.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { SessionFields } from './SessionFields.js';
import { BLANK, countSessions, type Keyed, type Session } from './sessions.js';

const PasteDialog = lazy(() => import('./PasteDialog.js'));

const A_PAGE = 5;

interface Props {
  hotel: Hotel;
  amenities: readonly string[];
  usualPeriod: WallPeriod;
  value: Keyed<Session>[];
  onChange: (sessions: Keyed<Session>[]) => void;
}

export function SessionList({ hotel, amenities, usualPeriod, value: sessions, onChange }: Props): ReactNode {
  const [pasting, setPasting] = useState(false);
  const [cleared, setCleared] = useState<Keyed<Session>[]>([]);
  const [wanted, setPage] = useState(1);
  const pages = Math.max(Math.ceil(sessions.length / A_PAGE), 1);
  const page = Math.min(wanted, pages);
  const first = (page - 1) * A_PAGE;
  const needs = [...new Set([...amenities, ...(hotel.equipment ?? []).map(({ name }) => `1 × ${name}`)])];

  function add(more: Session[]): void {
    onChange([...sessions, ...more.map((session) => ({ ...session, key: randomId() }))]);
    setPage(Math.floor(sessions.length / A_PAGE) + 1);
    setPasting(false);
  }

  function clearOrUndo(): void {
    onChange(sessions.length > 0 ? [] : cleared);
    setCleared(sessions);
  }

  const clear = (sessions.length > 0 || cleared.length > 0) && (
    <Button variant="subtle" size="compact-sm" fw={500} onClick={clearOrUndo}>
      {sessions.length > 0 ? t('Remove all') : t('Undo')}
    </Button>
  );
  const note = sessions.length > 0 ? countSessions(sessions.length) : t('Those that share a speaker never coincide.');
  return (
    <Card title={t('Sessions')} note={note} actions={clear}>
      {sessions.slice(first, first + A_PAGE).map((session, place) => (
        <SessionFields
          key={session.key}
          number={first + place + 1}
          session={session}
          hotel={hotel}
          needs={needs}
          usualPeriod={usualPeriod}
          onChange={(changes) => onChange(sessions.with(first + place, { ...session, ...changes }))}
          onRemove={() => onChange(sessions.toSpliced(first + place, 1))}
        />
      ))}
      <Group gap="xs">
        <Button variant="default" leftSection={<IconClipboardText size={16} />} onClick={() => setPasting(true)}>
          {t('Paste from a spreadsheet')}
        </Button>
        <Button
          variant="default"
          mr="auto"
          leftSection={<IconPlus size={16} />}
          onClick={() => add([{ ...BLANK, period: sessions.at(-1)?.period }])}
        >
          {t('Add a session')}
        </Button>
        <Pagination
          hideWithOnePage
          total={pages}
          value={page}
          onChange={setPage}
          gap={4}
          getControlProps={(control) => ({ 'aria-label': control === 'next' ? t('Next page') : t('Previous page') })}
        />
      </Group>
      <Suspense>{pasting && <PasteDialog onAdd={add} onClose={() => setPasting(false)} />}</Suspense>
    </Card>
  );
}
