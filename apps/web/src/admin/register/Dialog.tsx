import { Modal, type ModalProps } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import type { ReactNode } from 'react';

/** A stray click beside it does not lose what was typed. */
export function Dialog(props: ModalProps): ReactNode {
  const phone = useMediaQuery('(width < 36em)', false, { getInitialValueInEffect: false });
  return (
    <Modal
      size={560}
      padding="lg"
      fullScreen={phone}
      closeOnClickOutside={false}
      styles={{ title: { fontSize: 'var(--mantine-h2-font-size)', fontWeight: 650, overflowWrap: 'anywhere' } }}
      {...props}
    />
  );
}
