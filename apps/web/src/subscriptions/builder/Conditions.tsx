import { ActionIcon, Button, NativeSelect, Text } from '@mantine/core';
import { FILTER_FIELDS, OPERATORS, type FilterField, type Operator } from '@roomlog/contracts';
import { IconPlus, IconX } from '@tabler/icons-react';
import { t } from 'i18next';
import { useRef, type ReactNode } from 'react';
import { useUser } from '../../session/session.js';
import { kindOf, type Condition } from '../conditions.js';
import classes from './builder.module.css';
import { fieldLabels, operatorLabel } from './field-words.js';
import { useToday } from './presets.js';
import { rowFor, withOperator } from './rows.js';
import { ValueField } from './ValueField.js';

interface Props {
  legend: string;
  /** What it means to have none. */
  none: string;
  rows: Condition[];
  faultAt: (index: number) => string | undefined;
  onChange: (rows: Condition[]) => void;
}

/** Rows of a field, an operator and a value, all of which must hold. */
export function Conditions({ legend, none, rows, faultAt, onChange }: Props): ReactNode {
  const today = useToday();
  const seesAll = useUser().maySomewhere('serve');
  const offered = (Object.keys(fieldLabels()) as FilterField[]).filter(
    (field) => seesAll || FILTER_FIELDS[field].sight !== 'all',
  );
  const fieldset = useRef<HTMLFieldSetElement>(null);
  const focusOn = (selector: string): void =>
    void requestAnimationFrame(() => fieldset.current?.querySelector<HTMLElement>(selector)?.focus());

  function add(): void {
    const unused = offered.find(
      (field) => !rows.some((row) => row.field === field) && !['step', 'status'].includes(field),
    );
    onChange([...rows, rowFor(unused ?? 'type', today)]);
    focusOn('[role=group]:last-of-type select');
  }

  function remove(index: number): void {
    onChange(rows.toSpliced(index, 1));
    focusOn(':scope > button');
  }

  return (
    <fieldset ref={fieldset} className={classes.conditions}>
      <legend>{legend}</legend>
      {rows.length === 0 && (
        <Text size="sm" c="dimmed">
          {none}
        </Text>
      )}
      {rows.map((row, index) => (
        <Row
          key={index}
          name={t('Condition {{number}}', { number: index + 1 })}
          row={row}
          fields={offered.includes(row.field) ? offered : [...offered, row.field]}
          error={faultAt(index)}
          onField={(field) => onChange(rows.with(index, rowFor(field, today)))}
          onChange={(changed) => onChange(rows.with(index, changed))}
          onRemove={() => remove(index)}
        />
      ))}
      <Button variant="subtle" size="compact-sm" leftSection={<IconPlus size={16} />} onClick={add}>
        {t('Add a condition')}
      </Button>
    </fieldset>
  );
}

interface RowProps {
  name: string;
  row: Condition;
  fields: FilterField[];
  error: string | undefined;
  onField: (field: FilterField) => void;
  onChange: (row: Condition) => void;
  onRemove: () => void;
}

function Row({ name, row, fields, error, onField, onChange, onRemove }: RowProps): ReactNode {
  const labels = fieldLabels();
  const kind = kindOf(row.field);
  return (
    <div
      role="group"
      aria-label={name}
      className={classes.row}
      data-labelled={kind === 'time' || kind === 'period' || undefined}
    >
      <NativeSelect
        aria-label={t('Field')}
        data={fields.map((value) => ({ value, label: labels[value] }))}
        value={row.field}
        onChange={({ target }) => onField(target.value as FilterField)}
      />
      <NativeSelect
        aria-label={t('Comparison')}
        data={OPERATORS[kind].map((value) => ({ value, label: operatorLabel(row.field, value) }))}
        value={row.operator}
        onChange={({ target }) => onChange(withOperator(row, target.value as Operator))}
      />
      <div className={classes.value}>
        <ValueField key={row.field} row={row} error={error} onChange={(value) => onChange({ ...row, value })} />
      </div>
      <ActionIcon variant="subtle" color="gray" size={36} aria-label={t('Remove this condition')} onClick={onRemove}>
        <IconX size={18} />
      </ActionIcon>
    </div>
  );
}
