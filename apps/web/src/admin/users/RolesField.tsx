import { Button, Group, Input, Select, Stack, Text } from '@mantine/core';
import type { Grant, Role } from '@roomlog/contracts';
import { IconPlus, IconX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { RowAction } from '../register/EntryTable.js';
import { describeRoles, placeOf } from './roles.js';

/** No hotel can have this id. */
const CHAIN = '*';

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
  const { hotels } = useHotels();
  const { may } = useUser();
  const usual = useUsualGrant();
  const roles = describeRoles();
  // A role can outlast its hotel.
  const places = [...new Set([undefined, ...hotels.map(({ id }) => id), ...value.map(({ hotelId }) => hotelId)])]
    .filter((hotelId) => may('administer', hotelId))
    .map((hotelId) => ({ value: hotelId ?? CHAIN, label: placeOf({ ...usual, hotelId }, hotels) }));
  return (
    <Input.Wrapper label={t('Roles')} labelElement="div" error={error}>
      <Stack gap="xs" my={4} align="stretch">
        {value.map((grant, index) => (
          <div key={index}>
            <Group gap="xs" wrap="nowrap">
              <Select
                aria-label={t('Role {{number}}', { number: index + 1 })}
                flex={4}
                data={Object.entries(roles).map(([role, { name }]) => ({ value: role, label: name }))}
                renderOption={({ option }) => (
                  <div>
                    {option.label}
                    <Text size="xs" opacity={0.85}>
                      {roles[option.value as Role].meaning}
                    </Text>
                  </div>
                )}
                comboboxProps={{ width: 340, position: 'bottom-start' }}
                maxDropdownHeight={360}
                allowDeselect={false}
                value={grant.role}
                onChange={(role) => onChange(value.with(index, { ...grant, role: role as Role }))}
              />
              <Select
                aria-label={t('Where role {{number}} applies', { number: index + 1 })}
                flex={5}
                data={places}
                searchable={places.length > 10}
                allowDeselect={false}
                value={grant.hotelId ?? CHAIN}
                onChange={(place) =>
                  onChange(value.with(index, { ...grant, hotelId: place && place !== CHAIN ? place : undefined }))
                }
              />
              <RowAction
                icon={IconX}
                label={t('Remove role {{number}}', { number: index + 1 })}
                onClick={() => onChange(value.toSpliced(index, 1))}
              />
            </Group>
            <Text size="xs" c="dimmed" mt={4}>
              {roles[grant.role].meaning}
            </Text>
          </div>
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
