import type { VNode } from "preact";
import { clickChords, instantPlay, questionMarks, THEMES, theme } from "../preferences.ts";
import { Checkbox } from "../ui/checkbox.tsx";
import { Select } from "../ui/select.tsx";

export function SettingsPage(): VNode {
  return (
    <section class="card narrow">
      <h2>Settings</h2>
      <Select
        label="Theme"
        options={THEMES}
        value={theme.value}
        onChange={(scheme) => (theme.value = scheme)}
      />
      <div>
        <Checkbox checked={questionMarks.value} onChange={(on) => (questionMarks.value = on)}>
          Question marks
        </Checkbox>
        <p class="quiet">
          A right click or F turns a flag into a question mark before it clears it.
        </p>
      </div>
      <div>
        <Checkbox checked={clickChords.value} onChange={(on) => (clickChords.value = on)}>
          Chord with a left click
        </Checkbox>
        <p class="quiet">The middle button, both buttons, a tap and Enter chord either way.</p>
      </div>
      <div>
        <Checkbox checked={instantPlay.value} onChange={(on) => (instantPlay.value = on)}>
          Instant play
        </Checkbox>
        <p class="quiet">
          New games are played on this device, as they are offline, so no click waits for the
          server. They join your saved games when they end, but they do not rank.
        </p>
      </div>
      <p class="quiet">Settings are kept in this browser.</p>
    </section>
  );
}
