import { Checkbox, Input, Paper, Stack, Text, Title } from '@mantine/core';
import type { PolicyInForce } from '@roomlog/contracts';
import { t } from 'i18next';
import { useId, type ReactNode } from 'react';
import type { Draft, Faults } from './draft.js';
import classes from './policies.module.css';

/** What each part of the editor is given. */
export interface Editing {
  draft: Draft;
  set: (fields: Draft) => void;
  faults: Faults;
  /** What holds where the draft says nothing. */
  inherited: PolicyInForce;
  ofRoom: boolean;
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Paper component="section" withBorder>
      <Title order={2} px="md" py="sm">
        {title}
      </Title>
      {children}
    </Paper>
  );
}

interface RowProps {
  label: string;
  about: string;
  fault?: string;
  children: ReactNode;
}

export function Row({ label, about, fault, children }: RowProps): ReactNode {
  const id = useId();
  return (
    <div className={classes.row} role="group" aria-labelledby={id} aria-describedby={`${id}-about`}>
      <div>
        <Text id={id} size="sm" fw={600}>
          {label}
        </Text>
        <Text id={`${id}-about`} size="xs" c="dimmed">
          {about}
        </Text>
      </div>
      <Stack gap="xs" align="flex-start" justify="center">
        {children}
        {fault && <Input.Error role="alert">{fault}</Input.Error>}
      </Stack>
    </div>
  );
}

export interface Control<Value> {
  value: Value;
  onChange: (value: Value) => void;
  invalid: boolean;
}

interface RuleProps<Field extends keyof PolicyInForce> extends Pick<RowProps, 'label' | 'about'> {
  editing: Editing;
  field: Field;
  describe: (value: PolicyInForce[Field]) => string;
  children: (control: Control<PolicyInForce[Field]>) => ReactNode;
}

/** One field of a policy. A room follows its hotel until it is given a value of its own. */
export function Rule<Field extends keyof PolicyInForce>(props: RuleProps<Field>): ReactNode {
  const { editing, field, describe, children, ...words } = props;
  const { draft, set, faults, inherited, ofRoom } = editing;
  const value = draft[field] as PolicyInForce[Field] | undefined;
  return (
    <Row {...words} fault={faults[field]}>
      {ofRoom && (
        <Checkbox
          label={t('As the hotel: {{value}}', { value: describe(inherited[field]) })}
          checked={value === undefined}
          onChange={({ target }) => set({ [field]: target.checked ? undefined : inherited[field] })}
        />
      )}
      {value !== undefined && children({ value, onChange: (next) => set({ [field]: next }), invalid: field in faults })}
    </Row>
  );
}
