import { Anchor, Button, Group, Text, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { SubscriptionView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { Failure } from '../../shell/states.js';
import { Question } from '../Question.js';
import { useSubscriptionChange } from '../subscriptions.js';
import type { DraftProps } from './PatternFields.js';

export function WebhookFields({
  draft,
  faults,
  stored,
  onChange,
}: DraftProps & { stored?: SubscriptionView }): ReactNode {
  return (
    <>
      <TextInput
        type="url"
        label={t('Webhook URL')}
        description={t('Each notification is posted here as JSON, signed as Standard Webhooks says.')}
        placeholder="https://"
        value={draft.webhookUrl}
        error={faults.webhookUrl}
        onChange={({ target }) => onChange({ webhookUrl: target.value })}
      />
      {stored?.webhookSecret ? (
        <Secret id={stored.id} secret={stored.webhookSecret} />
      ) : (
        <Text size="sm" c="dimmed">
          {t('Its signing secret appears here once you have saved.')}
        </Text>
      )}
    </>
  );
}

function Secret({ id, secret }: { id: string; secret: string }): ReactNode {
  const [shown, setShown] = useState(false);
  const [asking, setAsking] = useState(false);
  const clipboard = useClipboard();
  const renew = useSubscriptionChange(() => api('POST /subscriptions/{id}/secret', { id }));
  return (
    <>
      <Group gap="xs" align="flex-end">
        <TextInput
          label={t('Signing secret')}
          flex="1 1 320px"
          readOnly
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          value={shown || clipboard.error ? secret : '•'.repeat(24)}
        />
        <Button variant="default" onClick={() => setShown(!shown)}>
          {shown ? t('Hide') : t('Reveal')}
        </Button>
        <Button variant="default" onClick={() => clipboard.copy(secret)}>
          {clipboard.copied ? t('Copied') : t('Copy')}
        </Button>
        <Button variant="default" onClick={() => setAsking(true)}>
          {t('Renew')}
        </Button>
      </Group>
      {clipboard.error && (
        <Text size="sm" role="alert">
          {t('This browser does not allow that. Select the secret, and copy it yourself.')}
        </Text>
      )}
      <Anchor
        size="sm"
        w="fit-content"
        renderRoot={(props) => <Link to="/deliveries" search={{ subscriptionId: id }} {...props} />}
      >
        {t('See its deliveries')}
      </Anchor>
      {asking && (
        <Question
          title={t('Renew the secret?')}
          answer={t('Renew the secret')}
          grave
          busy={renew.isPending}
          onYes={() => renew.mutate(undefined, { onSuccess: () => setAsking(false) })}
          onClose={() => setAsking(false)}
        >
          <Text size="sm">{t('From now on, only the new secret signs. The receiver needs it at once.')}</Text>
          <Failure error={renew.error} />
        </Question>
      )}
    </>
  );
}
