import { Button, Group, Text, Textarea } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { t } from 'i18next';
import type { ReactNode } from 'react';

/** A link or a key, to be passed on. */
export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const clipboard = useClipboard();
  return (
    <div>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <Textarea
          label={label}
          flex={1}
          readOnly
          autosize
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', wordBreak: 'break-all' } }}
          value={value}
          onFocus={({ target }) => target.select()}
        />
        <Button variant="default" onClick={() => clipboard.copy(value)}>
          {clipboard.copied ? t('Copied') : t('Copy')}
        </Button>
      </Group>
      {clipboard.error && (
        <Text size="sm" mt={4} role="alert">
          {t('This browser does not allow that. Select the text, and copy it yourself.')}
        </Text>
      )}
    </div>
  );
}
