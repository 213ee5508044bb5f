import {
  IconAirConditioning,
  IconChalkboard,
  IconCoffee,
  IconDeviceProjector,
  IconDeviceTv,
  IconDisabled,
  IconMicrophone2,
  IconPodium,
  IconSun,
  IconToolsKitchen2,
  IconVideo,
  IconWifi,
  type Icon,
} from '@tabler/icons-react';
import { t } from 'i18next';

/** Rooms hold these in English, so that desks in any language find the same rooms. */
const USUAL: { name: string; label: () => string; icon: Icon }[] = [
  { name: 'Wi-Fi', label: () => t('Wi-Fi'), icon: IconWifi },
  { name: 'Screen', label: () => t('Screen'), icon: IconDeviceTv },
  { name: 'Projector', label: () => t('Projector'), icon: IconDeviceProjector },
  { name: 'Video conferencing', label: () => t('Video conferencing'), icon: IconVideo },
  { name: 'Whiteboard', label: () => t('Whiteboard'), icon: IconChalkboard },
  { name: 'Sound system', label: () => t('Sound system'), icon: IconMicrophone2 },
  { name: 'Stage', label: () => t('Stage'), icon: IconPodium },
  { name: 'Daylight', label: () => t('Daylight'), icon: IconSun },
  { name: 'Air conditioning', label: () => t('Air conditioning'), icon: IconAirConditioning },
  { name: 'Coffee', label: () => t('Coffee'), icon: IconCoffee },
  { name: 'Catering', label: () => t('Catering'), icon: IconToolsKitchen2 },
  { name: 'Step-free access', label: () => t('Step-free access'), icon: IconDisabled },
];

export const USUAL_AMENITIES: readonly string[] = USUAL.map(({ name }) => name);

/** A hotel's own amenity keeps its words, and has no icon. */
export function describeAmenity(amenity: string): { label: string; icon?: Icon } {
  const usual = USUAL.find(({ name }) => name.toLowerCase() === amenity.toLowerCase());
  return { label: usual?.label() ?? amenity, icon: usual?.icon };
}
