// The code inside a Vue, Svelte or Astro component.
#pragma once

#include <string>
#include <string_view>

namespace cognate::syntax {

// Blanks all but a component's `<script>` elements and front matter. Every offset stays as it is.
void mask_markup(std::string& text);
// All the rest.
std::string markup_of(std::string_view text);

}  // namespace cognate::syntax
