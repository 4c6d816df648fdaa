// Choosing a file, seeing what each of its columns is read as, and saying otherwise.

import { call, formData, path } from "../../lib/api.js";
import { valuesOf } from "../../lib/form-values.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/html.js";
import { KINDS, OPTIONS } from "../../words/files.js";
import { Input, Select, TextArea, options } from "../fields.js";
import { LEAVE_OUT, columnField, optionsFrom } from "./options.js";

const NO_OUTLINE = { layout: null, layouts: [], columns: [] };

/**
 * `which` is the kind of file, and `optionsFrom` gives its options from the form's values. After a
 * change, the control that changed sends the event `outlined` once the fields fit the file again.
 */
export function FileField({ name, which, label, hint = "", required }) {
  const [element, latest] = [useRef(), useRef(0)];
  const [outline, setOutline] = useState(null);

  useLayoutEffect(() => {
    outline?.changed.dispatchEvent(new Event("outlined", { bubbles: true }));
  }, [outline]);

  async function look({ target }) {
    const turn = ++latest.current;
    const values = await valuesOf(element.current).catch(() => null);
    const file = values?.[name];
    if (!file) return target.name === name && setOutline(null);
    const ask = async (fields) =>
      call(path("files", "outline"), {
        body: formData({ file, which, options: await optionsFrom(fields, name) }),
      });
    // The form shows any refusal, once it is sent.
    let found = await ask(values).catch(() => NO_OUTLINE);
    // A choice for a column that this file lacks must not hide the columns that it has.
    if (!found.columns.length) found = await ask(withoutColumns(values, name)).catch(() => found);
    if (turn === latest.current) setOutline({ ...found, changed: target });
  }

  return html`
    <div ref=${element} class="upload" onChange=${look}>
      <${Input}
        type="file"
        name=${name}
        label=${label}
        hint="${KINDS[which].hint} ${hint}"
        required=${required}
      />
      ${outline?.columns.length > 0 && html`<${Columns} name=${name} which=${which} outline=${outline} />`}
      ${outline && html`<${MoreOptions} name=${name} which=${which} outline=${outline} />`}
    </div>
  `;
}

const withoutColumns = (values, name) =>
  Object.fromEntries(
    Object.entries(values).filter(([field]) => !field.startsWith(columnField(name, ""))),
  );

function Columns({ name, which, outline }) {
  const { fields, unread } = KINDS[which];
  function row({ heading, field, cells }) {
    const found = field ? (fields[field] ?? field) : unread;
    const asAttribute =
      which === "responses" ? { [`attributes.${heading}`]: "A factor for DIF" } : {};
    const choices = { "": found, [LEAVE_OUT]: "Leave out", ...fields, ...asAttribute };
    return html`
      <tr key=${heading}>
        <th scope="row">${heading}</th>
        <td class="muted">${cells.join(", ")}</td>
        <td>
          <${ReadAs}
            name=${columnField(name, heading)}
            heading=${heading}
            choices=${choices}
            field=${field}
          />
        </td>
      </tr>
    `;
  }
  return html`
    <div class="outline">
      <table>
        <thead>
          <tr>
            <th scope="col">Column</th>
            <th scope="col">First cells</th>
            <th scope="col">Read as</th>
          </tr>
        </thead>
        <tbody>
          ${outline.columns.map(row)}
        </tbody>
      </table>
    </div>
  `;
}

/** Its first choice is what the service found, which is not then offered twice. */
function ReadAs({ name, heading, choices, field }) {
  const [chosen, setChosen] = useState("");
  const offered = Object.entries(choices)
    .filter(([value]) => chosen || value !== field)
    .map(([value, text]) => [value, chosen && !value ? "As Calibrant finds it" : text]);
  return html`
    <select
      name=${name}
      aria-label="Read ${heading} as"
      onChange=${({ target }) => setChosen(target.value)}
    >
      ${options(offered)}
    </select>
  `;
}

function MoreOptions({ name, which, outline }) {
  function field(option) {
    const { list, choices, ...attributes } = {
      ...OPTIONS[option],
      key: option,
      name: `${name}.${option}`,
    };
    const offered = option === "layout" ? outline.layouts : choices;
    if (!offered) return html`<${Input} ...${attributes} />`;
    const all = [["", "As Calibrant finds it"], ...offered.map((each) => [each, each])];
    return html`<${Select} ...${attributes} choices=${all} />`;
  }
  return html`
    <details>
      <summary>
        ${`More ways to read it${outline.layout ? ` (layout: ${outline.layout})` : ""}`}
      </summary>
      <div class="fields">
        ${KINDS[which].options.map(field)}
        <${TextArea}
          name="${name}.columns"
          label="Further columns"
          hint="A line for each, as field = heading. In the fixed layout, as examinee_id = 1-4."
        />
      </div>
    </details>
  `;
}
