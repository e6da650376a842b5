// The code inside a Vue, Svelte or Astro component.
#pragma once

#include <string>

namespace cognate::syntax {

// Blanks all but a component's `<script>` elements and front matter. Every offset stays as it is.
void mask_markup(std::string& text);

}  // namespace cognate::syntax
