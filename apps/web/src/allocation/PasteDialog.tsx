import { Alert, Button, Group, List, Radio, Stack, Text, Textarea } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { t } from 'i18next';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { Dialog } from '../shell/Dialog.js';
import type { Session } from './sessions.js';
import type { DateOrder } from './sheet/dates.js';
import { readSheet } from './sheet/read-sheet.js';

const SHOWN = 5;

const EXAMPLE = `title, size, date, start, end, speakers
Keynote, 120, 2031-05-26, 09:00, 10:00, Ada Lovelace
Workshop, 20, , , , Ada Lovelace`;

interface Props {
  onAdd: (sessions: Session[]) => void;
  onClose: () => void;
}

export default function PasteDialog({ onAdd, onClose }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const [order, setOrder] = useState<DateOrder>();
  const text = useDeferredValue(typed);
  const sheet = useMemo(() => (text.trim() ? readSheet(text, order) : undefined), [text, order]);
  const { sessions = [], faults = [], ignored = [], needsOrder } = sheet ?? {};
  const count = sessions.length;

  return (
    <Dialog opened size={760} onClose={onClose} title={t('Paste from a spreadsheet')}>
      <Stack gap="sm">
        <Textarea
          label={t('Rows, with their header')}
          description={t(
            'Only "title" is needed. Also read are size, date, start, end, speakers, layout, needs and equipment, in any order.',
          )}
          placeholder={EXAMPLE}
          rows={10}
          wrap="off"
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          data-autofocus
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {(needsOrder || order) && (
          <Radio.Group label={t('Which comes first in these dates?')} value={order ?? null} onChange={setOrder}>
            <Group mt={4}>
              <Radio value="day-first" label={t('The day')} />
              <Radio value="month-first" label={t('The month')} />
            </Group>
          </Radio.Group>
        )}
        {faults.length > 0 && (
          <Alert color="orange" icon={<IconAlertTriangle />} style={{ overflowWrap: 'anywhere' }}>
            <List size="sm" listStyleType="none" p={0}>
              {faults.slice(0, SHOWN).map((fault) => (
                <List.Item key={fault}>{fault}</List.Item>
              ))}
              {faults.length > SHOWN && (
                <List.Item>{t('and {{number}} more', { number: faults.length - SHOWN })}</List.Item>
              )}
            </List>
          </Alert>
        )}
        {ignored.length > 0 && (
          <Text size="sm" c="dimmed">
            {t('Columns that are ignored: {{names}}', { names: ignored.join(', ') })}
          </Text>
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('Go back')}
          </Button>
          <Button disabled={count === 0 || faults.length > 0 || text !== typed} onClick={() => onAdd(sessions)}>
            {t('Add {{count}} sessions', { count, defaultValue_one: 'Add {{count}} session' })}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
