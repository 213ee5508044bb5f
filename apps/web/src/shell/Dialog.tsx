import { Modal, type ModalProps } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useEffect, useState, type ReactNode } from 'react';

function giveFocusBack(opener: Element | null): void {
  if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
}

/** A stray click beside it does not lose what was typed. */
export function Dialog(props: ModalProps): ReactNode {
  const phone = useMediaQuery('(width < 36em)', false, { getInitialValueInEffect: false });
  // Mantine gives the focus back when a dialog closes, but not when one is unmounted while open.
  const [opener] = useState(props.opened ? document.activeElement : null);
  useEffect(() => () => void requestAnimationFrame(() => giveFocusBack(opener)), [opener]);
  return (
    <Modal
      size={560}
      padding="lg"
      fullScreen={phone && !props.centered}
      closeOnClickOutside={false}
      styles={{ title: { fontSize: 'var(--mantine-h2-font-size)', fontWeight: 650, overflowWrap: 'anywhere' } }}
      {...props}
    />
  );
}
