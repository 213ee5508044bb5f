import { Stack, Text, TextInput } from '@mantine/core';
import { t } from 'i18next';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';

const LOOK_EVERY = 250;
/** A code that stays in view is read once. */
const SAME_AFTER = 5000;

interface Props {
  facing: 'user' | 'environment';
  onScan: (text: string) => void;
}

async function watch(
  video: HTMLVideoElement,
  facingMode: string,
  stopped: AbortSignal,
  onScan: Props['onScan'],
): Promise<void> {
  const { default: readCode } = await import('jsqr');
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode } });
  try {
    video.srcObject = stream;
    await video.play();
    const { videoWidth: width, videoHeight: height } = video;
    const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!canvas) return;
    for (let last = { text: '', at: 0 }; !stopped.aborted;) {
      canvas.drawImage(video, 0, 0);
      const text = readCode(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
      if (text && (text !== last.text || Date.now() - last.at > SAME_AFTER)) onScan(text);
      if (text) last = { text, at: Date.now() };
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

/** Reads a QR code by the camera, or from a hand scanner, which types it. */
export function Scanner({ facing, onScan }: Props): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const [hasCamera, setHasCamera] = useState(true);
  const [typed, setTyped] = useState('');
  const scanned = useEffectEvent(onScan);
  useEffect(() => {
    const stopped = new AbortController();
    if (video.current)
      watch(video.current, facing, stopped.signal, scanned).catch(() => stopped.signal.aborted || setHasCamera(false));
    return () => stopped.abort();
  }, [facing]);
  return (
    <Stack gap="xs">
      {hasCamera ? (
        <video
          ref={video}
          muted
          playsInline
          aria-hidden
          style={{ width: '100%', maxHeight: '40dvh', borderRadius: 8, background: '#000' }}
        />
      ) : (
        <Text size="sm" c="dimmed">
          {t('No camera can be used here. Browsers allow one only over https.')}
        </Text>
      )}
      <TextInput
        label={t('Hand scanner')}
        inputMode="none"
        autoComplete="off"
        autoFocus
        data-autofocus
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => {
          if (key !== 'Enter' || !typed) return;
          setTyped('');
          onScan(typed);
        }}
      />
    </Stack>
  );
}
