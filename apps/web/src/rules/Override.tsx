import { Button, Group, TextInput } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';

interface Props {
  onOverride: (reason: string) => void;
  busy?: boolean;
}

/** Not a form of its own, as it may stand inside one. */
export function Override({ onOverride, busy }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const reason = typed.trim();
  return (
    <Group gap="xs" align="flex-end">
      <TextInput
        label={t('Reason to override')}
        placeholder={t("Kept in the booking's history")}
        flex="1 1 220px"
        maxLength={500}
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
          event.preventDefault();
          if (reason && !busy) onOverride(reason);
        }}
      />
      <Button variant="default" disabled={!reason || busy} onClick={() => onOverride(reason)}>
        {t('Override')}
      </Button>
    </Group>
  );
}
