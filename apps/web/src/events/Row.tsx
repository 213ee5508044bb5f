import { ActionIcon, Group, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from './events.module.css';

interface Props {
  name: string;
  /** What is wrong with it. */
  fault?: ReactNode;
  actions?: ReactNode;
  onRemove?: () => void;
  children: ReactNode;
}

/** The fields of one entry in a list that the user makes. */
export function Row({ name, fault, actions, onRemove, children }: Props): ReactNode {
  return (
    <div role="group" aria-label={name} className={classes.row} data-faulty={fault ? true : undefined}>
      <Group gap={4} mih={28} wrap="nowrap">
        <Text size="sm" fw={650} mr="auto" flex="none">
          {name}
        </Text>
        {actions}
        {onRemove && (
          <ActionIcon variant="subtle" color="gray" aria-label={t('Remove')} title={t('Remove')} onClick={onRemove}>
            <IconTrash size={18} stroke={1.7} />
          </ActionIcon>
        )}
      </Group>
      {children}
      {fault && <p className={classes.fault}>{fault}</p>}
    </div>
  );
}
