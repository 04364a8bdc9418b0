import type { ComponentChildren, FunctionComponent, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Complaint } from "./form.tsx";
import { Loaded } from "./loading.tsx";

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import("./a.tsx")).A)`. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Known: FunctionComponent<Props> | undefined;

  async function learn(): Promise<FunctionComponent<Props>> {
    Known = await load();
    return Known;
  }

  return function Lazy(props: Props): ComponentChildren {
    // One that began by loading stays inside `Loaded`, or it would lose its state at the next render.
    const [Shown] = useState(() => Known);
    if (Shown) return <Shown {...props} />;
    return (
      <Loaded from={learn} ifFailed={() => <NotLoaded />}>
        {(Component) => <Component {...props} />}
      </Loaded>
    );
  };
}

/** Only a reload helps: a browser remembers a failed import, and a new release has other files. */
function NotLoaded(): VNode {
  return (
    <section class="card narrow">
      <Complaint>
        This part of the page could not be loaded. The connection may be down, or there may be a new
        version. Your games are kept.
      </Complaint>
      <Button class="primary" onClick={() => location.reload()}>
        Reload
      </Button>
    </section>
  );
}
