import { Button, Input, Stack } from '@mantine/core';
import type { Grant } from '@roomlog/contracts';
import { IconPlus, IconX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { RowAction } from '../register/EntryTable.js';
import { GrantField } from './GrantField.js';

interface Props {
  value: Grant[];
  onChange: (grants: Grant[]) => void;
  error: ReactNode;
}

/** What a new row starts as: the desk of the chosen hotel, or of the first place that the user is in charge of. */
export function useUsualGrant(): Grant {
  const { hotel, hotels } = useHotels();
  const { may } = useUser();
  return { role: 'desk', hotelId: [hotel, ...hotels].find((each) => each && may('administer', each.id))?.id };
}

export function RolesField({ value, onChange, error }: Props): ReactNode {
  const usual = useUsualGrant();
  return (
    <Input.Wrapper label={t('Roles')} labelElement="div" error={error}>
      <Stack gap="xs" my={4} align="stretch">
        {value.map((grant, index) => (
          <GrantField
            key={index}
            labels={{
              role: t('Role {{number}}', { number: index + 1 }),
              place: t('Where role {{number}} applies', { number: index + 1 }),
            }}
            grant={grant}
            onChange={(changed) => onChange(value.with(index, changed))}
          >
            <RowAction
              icon={IconX}
              label={t('Remove role {{number}}', { number: index + 1 })}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          </GrantField>
        ))}
        <Button
          variant="default"
          size="xs"
          me="auto"
          leftSection={<IconPlus size={14} />}
          onClick={() => onChange([...value, usual])}
        >
          {t('Add a role')}
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
