import { Alert, Button, NativeSelect, SimpleGrid } from '@mantine/core';
import type { ProblemView } from '@roomlog/contracts';
import { IconHelpCircle } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Card } from '../shell/Card.js';
import type { Choices } from './send-file.js';
import type { Outline } from './use-run.js';

const NEEDED = new Set(['room', 'title', 'start', 'end']);
/** No heading ends in a space. */
const UNDECIDED = ' ';

const fieldNames = (): Record<string, string> => ({
  room: t('Room'),
  title: t('Title'),
  start: t('Start'),
  end: t('End'),
  date: t('Date, if apart from the time'),
  endDate: t('End date, if apart'),
  duration: t('Duration'),
  zone: t('Time zone'),
  customer: t('Customer'),
  phone: t('Phone'),
  email: t('Email'),
  note: t('Note'),
  attendees: t('People'),
  layout: t('Layout'),
  status: t('Status'),
  approval: t('Approval'),
  private: t('Private'),
  area: t('Hotel or area'),
  roomId: t('Room ID'),
  bookingId: t('Booking ID'),
  uid: t('Reference'),
  created: t('Created'),
});

interface Props {
  outline: Outline | undefined;
  problem: ProblemView | undefined;
  choices: Choices;
  onChoose: (changes: Choices) => void;
}

export function Columns({ outline, problem, choices, onChoose }: Props): ReactNode {
  const [isUnfolded, setUnfolded] = useState(false);
  const { columns = [], mapping: found } = outline ?? {};
  if (columns.length === 0) return null;
  const mapping = { ...found, ...choices.mapping };
  const isAsked = problem?.option === 'mapping';
  const unused = columns.filter((column) => !Object.values(mapping).includes(column));
  const fields = Object.entries(fieldNames()).filter(
    ([field]) => isUnfolded || NEEDED.has(field) || mapping[field] !== undefined,
  );
  return (
    <Card
      title={t('Columns')}
      note={unused.length > 0 && t('Not imported: {{names}}', { names: unused.slice(0, 30).join(', ') })}
      actions={
        <Button variant="default" size="xs" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
          {isUnfolded ? t('Fewer fields') : t('All fields')}
        </Button>
      }
    >
      {isAsked && (
        <Alert color="orange" icon={<IconHelpCircle />} title={t('Which column is which?')}>
          {t(
            'Choose the room, the title, the start and the end. A date of its own, or a duration, is under “All fields”.',
          )}
        </Alert>
      )}
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="sm" style={{ alignItems: 'end' }}>
        {fields.map(([field, label]) => {
          const isOpen = mapping[field] === undefined && NEEDED.has(field) && isAsked;
          return (
            <NativeSelect
              key={field}
              label={label}
              value={isOpen ? UNDECIDED : (mapping[field] ?? '')}
              data={[
                ...(isOpen ? [{ value: UNDECIDED, label: t('Choose…'), disabled: true }] : []),
                { value: '', label: t('No column') },
                ...columns,
              ]}
              onChange={({ currentTarget }) =>
                onChoose({ mapping: { ...choices.mapping, [field]: currentTarget.value } })
              }
            />
          );
        })}
      </SimpleGrid>
    </Card>
  );
}
