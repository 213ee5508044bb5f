import { Anchor, Checkbox, PasswordInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { AddedUserView, UserView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { changedFields } from '../../api/changes.js';
import { api } from '../../api/client.js';
import { checkEmail, EmailField } from '../../mail/EmailField.js';
import { useUser } from '../../session/session.js';
import { checkName, EntryForm, type Ending } from '../register/EntryForm.js';
import { Invitation } from './Invitation.js';
import { RolesField, useUsualGrant } from './RolesField.js';

export function UserForm({ user, onDone, onCancel }: { user?: UserView } & Ending<UserView>): ReactNode {
  const me = useUser();
  const usual = useUsualGrant();
  const form = useForm({
    initialValues: {
      name: user?.name ?? '',
      username: user?.username ?? '',
      email: user?.email ?? '',
      confirms: false,
      password: '',
      roles: user?.roles ?? [usual],
    },
    validate: {
      name: checkName,
      email: checkEmail,
      username: (username) => (username.trim() ? null : t('Enter a username.')),
      password: (password, { email }) => {
        if (password) return password.length >= 8 ? null : t('Use at least 8 characters.');
        return user || email.trim() ? null : t('Enter a password, or an address to invite them at.');
      },
      // A user without a role is the chain's to look after.
      roles: (roles) => (roles.length > 0 || me.may('administer', undefined) ? null : t('Give at least one role.')),
    },
  });
  const [opened] = useState(form.values);
  const [invited, setInvited] = useState<AddedUserView>();
  function save(values: typeof form.values): Promise<AddedUserView> {
    const { name, username, email, confirms, password: typed, roles: rows } = values;
    const password = typed || undefined;
    const roles = [...new Map(rows.map((grant) => [`${grant.role} ${grant.hotelId ?? ''}`, grant])).values()];
    if (!user) return api('POST /users', { body: { name, username, email, password, roles } });
    return api('PATCH /users/{id}', {
      id: user.id,
      // An address that an admin sends counts as confirmed.
      body: { ...changedFields({ name, email, roles }, opened), ...(confirms && { email }), password },
    });
  }
  if (invited) return <Invitation user={invited} first={invited.invitation} onDone={() => onDone?.(invited)} />;
  return (
    <EntryForm
      form={form}
      save={save}
      onCancel={onCancel}
      onDone={(saved: AddedUserView) => (saved.invitation ? setInvited : onDone)?.(saved)}
    >
      <TextInput label={t('Full name')} maxLength={200} data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label={t('Username')}
        maxLength={100}
        autoCapitalize="none"
        autoComplete="off"
        disabled={Boolean(user)}
        {...form.getInputProps('username')}
      />
      <EmailField
        description={t('For their invitation, a forgotten password, and mail about their bookings.')}
        {...form.getInputProps('email')}
      />
      {user?.emailUnconfirmed && form.values.email === opened.email && (
        <Checkbox
          label={t('Confirm that this address is theirs')}
          description={t(
            'It was entered from their account, so ask them first. Once confirmed, it can reset their password and invite rooms in their name.',
          )}
          {...form.getInputProps('confirms', { type: 'checkbox' })}
        />
      )}
      {user?.id !== me.id && !user?.kind && (
        <PasswordInput
          label={user ? t('New password') : t('Password')}
          description={
            user
              ? t('Leave it empty to keep theirs. A new one signs them out everywhere.')
              : t('Leave it empty to invite them to choose their own.')
          }
          autoComplete="new-password"
          aria-invalid={Boolean(form.errors.password)}
          {...form.getInputProps('password')}
        />
      )}
      <RolesField
        value={form.values.roles}
        onChange={(roles) => form.setFieldValue('roles', roles)}
        error={form.errors.roles}
      />
      {user?.kind === 'company' && (
        <Text size="sm" c="dimmed">
          {t('They sign in through the company, which sets their roles anew each time.')}
        </Text>
      )}
      {user && me.may('administer', undefined) && (
        <Anchor
          size="sm"
          renderRoot={(props) => <Link to="/admin/personal-data" search={{ user: user.id }} {...props} />}
        >
          {t('Export or erase their personal data')}
        </Anchor>
      )}
    </EntryForm>
  );
}
