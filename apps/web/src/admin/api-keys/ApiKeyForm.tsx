import { Alert, Anchor, Button, Code, Group, Input, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ApiKeyView } from '@roomlog/contracts';
import { IconKey } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { useHotels } from '../../hotels/hotels.js';
import { CopyField } from '../../shell/CopyField.js';
import { TimeField } from '../../time/TimeField.js';
import { addDays, dayOf, nowAt } from '../../time/wall-clock.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { GrantField } from '../users/GrantField.js';
import { useUsualGrant } from '../users/RolesField.js';

const USUAL_DAYS = 365;

export function ApiKeyForm({ onDone, onCancel }: Ending<ApiKeyView>): ReactNode {
  const today = dayOf(nowAt(useHotels().hotel?.timeZone ?? 'UTC'));
  const form = useForm({
    initialValues: { name: '', grant: useUsualGrant(), expires: addDays(today, USUAL_DAYS) },
    validate: { name: checkName },
  });
  const [made, setMade] = useState<ApiKeyView>();
  if (made) return <NewKey secret={made.secret ?? ''} onDone={() => onDone?.(made)} />;
  return (
    <EntryForm
      form={form}
      save={({ name, grant, expires }) =>
        api('POST /api-keys', { body: { name, ...grant, expires: `${expires}T23:59` } })
      }
      onDone={setMade}
      onCancel={onCancel}
    >
      <TextInput
        label={t('Name')}
        description={t('The program that will use it. Its bookings and the audit show this name.')}
        maxLength={200}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Input.Wrapper label={t('Role')} labelElement="div">
        <GrantField
          labels={{ role: t('Role'), place: t('Where the role applies') }}
          grant={form.values.grant}
          onChange={(grant) => form.setFieldValue('grant', grant)}
        />
      </Input.Wrapper>
      <Group>
        <TimeField
          type="date"
          label={t('Last day')}
          value={form.values.expires}
          onChange={(day) => form.setFieldValue('expires', day)}
          error={form.errors.expires}
        />
      </Group>
    </EntryForm>
  );
}

function NewKey({ secret, onDone }: { secret: string; onDone: () => void }): ReactNode {
  return (
    <Stack>
      <Alert role="status" color="orange" icon={<IconKey />}>
        {t('Copy the key now. It is not shown again.')}
      </Alert>
      <CopyField label={t('The key')} value={secret} />
      <Text size="sm">
        {t('A program sends it with each request, in this header:')} <Code>Authorization: Bearer roomlog_key_…</Code>
      </Text>
      <Group justify="space-between" mt="xs">
        <Anchor href="/api/docs" target="_blank" size="sm">
          {t('Read about the API')}
        </Anchor>
        <Button onClick={onDone} autoFocus>
          {t('Done')}
        </Button>
      </Group>
    </Stack>
  );
}
