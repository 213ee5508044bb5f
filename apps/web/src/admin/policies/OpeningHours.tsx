import { Anchor, Checkbox, Group, Stack, Switch, Text, TextInput } from '@mantine/core';
import type { Opening, PolicyInForce } from '@roomlog/contracts';
import { IconPlus, IconX } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { formatClock, weekdayName } from '../../time/wall-clock.js';
import { RowAction } from '../register/EntryTable.js';
import classes from './policies.module.css';
import { Rule, type Control, type Editing } from './Rule.js';
import { openingsOf, runsIn, weekOf, type Hours, type Week } from './week.js';

const USUAL: Hours = { from: '08:00', to: '18:00' };
const WORKING_WEEK: Opening[] = [{ days: ['mon', 'tue', 'wed', 'thu', 'fri'], ...USUAL }];

function describe(openings: PolicyInForce['openingHours']): string {
  if (openings === 'always') return t('Always open');
  const range = (...ends: string[]): string => [...new Set(ends)].join('–');
  const clock = (time: string): string => formatClock(`2001-01-01T${time}`);
  return runsIn(weekOf(openings))
    .map(({ first, last, hours }) => {
      const times = hours.map(({ from, to }) => `${clock(from)}–${clock(to)}`);
      return `${range(weekdayName(first, 'short'), weekdayName(last, 'short'))} ${times.join(', ')}`;
    })
    .join('; ');
}

export function OpeningHours({ editing }: { editing: Editing }): ReactNode {
  return (
    <Rule
      editing={editing}
      field="openingHours"
      label={t('Opening hours')}
      about={t('Meetings must lie within them. Hours that end before they begin run into the next day.')}
      describe={describe}
    >
      {(control) => <WeekField {...control} />}
    </Rule>
  );
}

function WeekField({ value, onChange, invalid }: Control<PolicyInForce['openingHours']>): ReactNode {
  // Apart from the value, so that rows keep their order while they are typed in.
  const [week, setWeek] = useState(() => weekOf(value === 'always' ? WORKING_WEEK : value));
  function enter(next: Week): void {
    setWeek(next);
    onChange(openingsOf(next));
  }
  const [run, ...otherRuns] = runsIn(week);
  return (
    <>
      <Switch
        label={t('Always open')}
        checked={value === 'always'}
        onChange={({ target }) => onChange(target.checked ? 'always' : openingsOf(week))}
      />
      {value !== 'always' && (
        <Stack gap={6}>
          {week.map((hours, day) => (
            <Day
              key={day}
              day={day}
              usual={run?.hours ?? [USUAL]}
              value={hours}
              onChange={(next) => enter(week.with(day, next))}
              invalid={invalid}
            />
          ))}
          {run && otherRuns.some(({ hours }) => JSON.stringify(hours) !== JSON.stringify(run.hours)) && (
            <Anchor
              component="button"
              type="button"
              size="xs"
              py={4}
              me="auto"
              onClick={() => enter(week.map((hours) => (hours.length > 0 ? run.hours : hours)))}
            >
              {t('Use the hours of {{day}} on every open day', { day: weekdayName(run.first, 'long') })}
            </Anchor>
          )}
        </Stack>
      )}
    </>
  );
}

function Day({ day, usual, value, onChange, invalid }: Control<Hours[]> & { day: number; usual: Hours[] }): ReactNode {
  const timeField = (hours: Hours, index: number, end: keyof Hours, label: string): ReactNode => (
    <TextInput
      type="time"
      aria-label={label}
      flex="0 1 108px"
      miw={0}
      error={invalid && !hours[end]}
      value={hours[end]}
      onChange={({ target }) => onChange(value.with(index, { ...hours, [end]: target.value }))}
    />
  );
  return (
    <div className={classes.day} role="group" aria-label={weekdayName(day, 'long')}>
      <Checkbox
        label={weekdayName(day, 'short')}
        mt={8}
        checked={value.length > 0}
        onChange={({ target }) => onChange(target.checked ? usual : [])}
      />
      <Stack gap={6}>
        {value.length === 0 && (
          <Text size="sm" c="dimmed" mt={8}>
            {t('Closed')}
          </Text>
        )}
        {value.map((hours, index) => (
          <Group key={index} gap={6} wrap="nowrap">
            {timeField(hours, index, 'from', t('From'))}
            {timeField(hours, index, 'to', t('To'))}
            {index === 0 ? (
              <RowAction
                icon={IconPlus}
                label={t('Add hours after a break')}
                onClick={() => onChange([...value, { from: '', to: '' }])}
              />
            ) : (
              <RowAction
                icon={IconX}
                label={t('Remove these hours')}
                onClick={() => onChange(value.toSpliced(index, 1))}
              />
            )}
          </Group>
        ))}
      </Stack>
    </div>
  );
}
