import { Chip, Group, Input, NativeSelect, NumberInput, Stack, TextInput, type NumberInputProps } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { TimeField } from '../time/TimeField.js';
import { weekdayName, type Day } from '../time/wall-clock.js';
import { describeDays } from './describe-rule.js';
import { RULE_DAYS } from './pattern.js';
import { dayInMonthOf, daysInMonth, patternOf, ruleOf, type Repeat } from './repeat.js';

interface Props {
  value: Repeat;
  /** The booking's own. */
  day: Day;
  onChange: (repeat: Repeat) => void;
}

const WHOLE: NumberInputProps = { min: 1, allowDecimal: false, allowNegative: false, hideControls: true };

export function RepeatFields({ value, day, onChange }: Props): ReactNode {
  const { kind } = value;
  const change = (changes: Partial<Repeat>): void => onChange({ ...value, ...changes });
  const units: Partial<Record<Repeat['kind'], string>> = {
    DAILY: t('Every … days'),
    WEEKLY: t('Every … weeks'),
    MONTHLY: t('Every … months'),
    YEARLY: t('Every … years'),
  };

  return (
    <Stack gap="xs">
      <Group gap="xs" grow align="flex-start">
        <Choice
          label={t('Repeats')}
          value={kind}
          options={[
            ['DAILY', t('Daily')],
            ['WEEKDAYS', t('Monday to Friday')],
            ['WEEKLY', t('Weekly')],
            ['MONTHLY', t('Monthly')],
            ['YEARLY', t('Yearly')],
            ['CUSTOM', t('By a rule of my own')],
          ]}
          onChange={(chosen) => change({ kind: chosen, custom: ruleOf(value, day) })}
        />
        {units[kind] && (
          <NumberInput {...WHOLE} label={units[kind]} value={value.every} onChange={(every) => change({ every })} />
        )}
      </Group>
      {kind === 'WEEKLY' && <Weekdays value={patternOf(value, day).weekdays} onChange={change} />}
      {kind === 'MONTHLY' && (
        <Choice
          label={t('Day of the month')}
          value={dayInMonthOf(value, day)}
          options={daysInMonth(day).map((way) => [way, describeDays(patternOf({ ...value, dayInMonth: way }, day))])}
          onChange={(dayInMonth) => change({ dayInMonth })}
        />
      )}
      {kind === 'CUSTOM' ? (
        <TextInput
          label={t('Rule')}
          description={t('An iCalendar RRULE, such as FREQ=MONTHLY;BYMONTHDAY=1,15;COUNT=12')}
          required
          withAsterisk={false}
          maxLength={500}
          autoComplete="off"
          spellCheck={false}
          value={value.custom}
          onChange={({ target }) => change({ custom: target.value })}
        />
      ) : (
        <Ending value={value} onChange={change} />
      )}
    </Stack>
  );
}

interface PartProps<Value> {
  value: Value;
  onChange: (changes: Partial<Repeat>) => void;
}

function Weekdays({ value, onChange }: PartProps<string[]>): ReactNode {
  return (
    <Input.Wrapper label={t('On')} labelElement="div">
      <Chip.Group multiple value={value} onChange={(weekdays) => onChange({ weekdays })}>
        <Group role="group" aria-label={t('Days of the week')} gap={4} mt={2}>
          {RULE_DAYS.map((day, index) => (
            <Chip key={day} value={day} size="xs" icon={null} styles={{ label: { height: 30, paddingInline: 8 } }}>
              {weekdayName(index, 'short')}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
    </Input.Wrapper>
  );
}

function Ending({ value: { ends, until, count }, onChange }: PartProps<Repeat>): ReactNode {
  return (
    <Group gap="xs" grow align="flex-start">
      <Choice
        label={t('Ends')}
        value={ends}
        options={[
          ['after', t('After')],
          ['on', t('On a date')],
          ['never', t('Never')],
        ]}
        onChange={(chosen) => onChange({ ends: chosen })}
      />
      {ends === 'on' && (
        <div>
          <TimeField type="date" label={t('Last day')} value={until} onChange={(day) => onChange({ until: day })} />
        </div>
      )}
      {ends === 'after' && (
        <NumberInput {...WHOLE} label={t('Times')} value={count} onChange={(times) => onChange({ count: times })} />
      )}
    </Group>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, label: string][];
  onChange: (value: Value) => void;
}

function Choice<Value extends string>({ options, onChange, ...field }: ChoiceProps<Value>): ReactNode {
  const data = options.map(([value, label]) => ({ value, label }));
  return <NativeSelect {...field} data={data} onChange={({ target }) => onChange(target.value as Value)} />;
}
