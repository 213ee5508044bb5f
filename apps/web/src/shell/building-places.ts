import type { Permission } from '@roomlog/contracts';
import {
  IconArmchair,
  IconChartBar,
  IconClipboardList,
  IconIdBadge2,
  IconMap2,
  IconRun,
  IconTool,
  type Icon,
} from '@tabler/icons-react';
import type { LinkProps } from '@tanstack/react-router';
import { t } from 'i18next';

export interface Place {
  readonly to: NonNullable<LinkProps['to']>;
  readonly label: string;
  readonly icon: Icon;
  readonly needs: Permission;
}

/** A phone has no tabs to spare for these, so there they are in the user's menu. */
export const buildingPlaces = (): Place[] => [
  { to: '/plan', label: t('Floor plan'), icon: IconMap2, needs: 'view' },
  { to: '/desks', label: t('Desks'), icon: IconArmchair, needs: 'book' },
  { to: '/visitors', label: t('Visitors'), icon: IconIdBadge2, needs: 'book' },
  { to: '/roll-call', label: t('Roll call'), icon: IconRun, needs: 'serve' },
  { to: '/faults', label: t('Faults'), icon: IconTool, needs: 'view' },
  { to: '/day-sheet', label: t('Day sheet'), icon: IconClipboardList, needs: 'serve' },
  { to: '/analytics', label: t('Analytics'), icon: IconChartBar, needs: 'audit' },
];
