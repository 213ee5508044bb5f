import { Button, Group } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Failure } from './states.js';

interface Props {
  /** What the form does. */
  children: string;
  change: { error: unknown; isPending: boolean };
  disabled?: boolean;
  onCancel: () => void;
}

export function FormEnd({ children, change, disabled, onCancel }: Props): ReactNode {
  return (
    <>
      <Failure error={change.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onCancel}>
          {t('Cancel')}
        </Button>
        <Button type="submit" loading={change.isPending} disabled={disabled}>
          {children}
        </Button>
      </Group>
    </>
  );
}
