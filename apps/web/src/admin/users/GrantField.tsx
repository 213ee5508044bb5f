import { Group, Select, Text } from '@mantine/core';
import type { Grant, Role } from '@roomlog/contracts';
import type { ReactNode } from 'react';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { describeRoles, placeOf } from './roles.js';

/** No hotel can have this id. */
const CHAIN = '*';

interface Props {
  labels: { role: string; place: string };
  grant: Grant;
  onChange: (grant: Grant) => void;
  children?: ReactNode;
}

/** One role, and where it applies. */
export function GrantField({ labels, grant, onChange, children }: Props): ReactNode {
  const { hotels } = useHotels();
  const { may } = useUser();
  const roles = describeRoles();
  // A role can outlast its hotel.
  const places = [...new Set([undefined, ...hotels.map(({ id }) => id), grant.hotelId])]
    .filter((hotelId) => may('administer', hotelId))
    .map((hotelId) => ({ value: hotelId ?? CHAIN, label: placeOf({ ...grant, hotelId }, hotels) }));
  return (
    <div>
      <Group gap="xs" wrap="nowrap">
        <Select
          aria-label={labels.role}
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
          onChange={(role) => onChange({ ...grant, role: role as Role })}
        />
        <Select
          aria-label={labels.place}
          flex={5}
          data={places}
          searchable={places.length > 10}
          allowDeselect={false}
          value={grant.hotelId ?? CHAIN}
          onChange={(place) => onChange({ ...grant, hotelId: place && place !== CHAIN ? place : undefined })}
        />
        {children}
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        {roles[grant.role].meaning}
      </Text>
    </div>
  );
}
