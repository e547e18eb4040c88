import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './Button.tsx';
import type { IconName } from './Icon.tsx';
import './dialog.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/**
 * A dialog, open while it is rendered.
 *
 * The browser traps the focus, gives it back, and closes on Escape.
 */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    const isTyping = document.activeElement?.matches('[data-keeps-focus]');
    element?.showModal();
    // The next space of a sentence would press the first button.
    if (isTyping) element?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="panel" tabIndex={-1} aria-labelledby={titleId} onCancel={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

interface QuestionProps {
  question: string;
  no: string;
  yes: string;
  onConfirm: (() => void) | false;
  /** Called for either answer. */
  onClose: () => void;
  /** What will follow. */
  children: ComponentChildren;
}

export function Question({ question, no, yes, onConfirm, onClose, children }: QuestionProps): VNode {
  const confirm = (): void => {
    onClose();
    if (onConfirm) onConfirm();
  };
  return (
    <Dialog title={question} onClose={onClose}>
      <p>{children}</p>
      <div class="buttons">
        <Button onPress={onClose}>{no}</Button>
        <Button primary onPress={confirm}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}

type ConfirmProps = Omit<QuestionProps, 'onClose'> & { label: string; icon?: IconName };

/** A button for what cannot be undone, which asks first. Without `onConfirm` it is disabled. */
export function Confirm({ label, icon, ...question }: ConfirmProps): VNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button icon={icon} onPress={question.onConfirm && (() => setAsking(true))}>
        {label}
      </Button>
      {asking && <Question {...question} onClose={() => setAsking(false)} />}
    </>
  );
}
