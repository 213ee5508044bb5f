import { Anchor, Text, TextInput, type TextInputProps } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';

interface Props extends TextInputProps {
  /** That of an entry that exists, which cannot change. */
  settled: string | undefined;
}

/** Only those who connect other programs care about ids, so the field stays folded away. */
export function IdField({ settled, ...input }: Props): ReactNode {
  const [asked, setAsked] = useState(false);
  if (settled)
    return (
      <Text size="xs" c="dimmed">
        {t('ID: {{id}}', { id: settled })}
      </Text>
    );
  if (!asked && !input.error && !input.value)
    return (
      <Anchor
        component="button"
        type="button"
        size="xs"
        c="dimmed"
        underline="always"
        me="auto"
        onClick={() => setAsked(true)}
      >
        {t('Choose the ID yourself')}
      </Anchor>
    );
  return (
    <TextInput
      label={t('ID')}
      description={t('For links and other programs. It cannot be changed later.')}
      autoFocus
      autoCapitalize="none"
      {...input}
      onFocus={() => setAsked(true)}
    />
  );
}

export const checkId = (id: string): string | null =>
  /^[\w-]{0,64}$/.test(id.trim()) ? null : t('Use up to 64 of a–z, 0–9, "-" and "_".');
