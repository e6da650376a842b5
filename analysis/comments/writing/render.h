// A description in its language's own form: Doxygen, Javadoc, JSDoc, a docstring, godoc, C# XML
// or rustdoc. Its text must be harmless, or come from the file that it goes into.
#pragma once

#include <span>
#include <string>

#include "analysis/comments/describing/description.h"
#include "analysis/comments/reading/style.h"

namespace cognate::comments {

// Around each piece of text that the user may want to write anew.
inline constexpr char kFieldBegin = '\x02';
inline constexpr char kFieldEnd = '\x03';

struct Layout {
  Style style;
  std::size_t margin = 0;  // columns that the indentation takes
  bool fields = false;
};

Layout layout_for(const Subject& subject, Style style);

// These give lines without indentation or line ends; only the first has the comment's marks.
Words comment_lines(const Description& description, const Subject& subject, const Layout& layout);
Words section_lines(Tag::Kind kind, std::span<const Entry> entries, const Layout& layout,
                    std::string title = {});
Words entry_lines(Tag::Kind kind, const Entry& entry, const Layout& layout);

// That of the line above, as the file's last line may have none.
std::string_view line_end_at(const syntax::Source& source, std::uint32_t line);

}  // namespace cognate::comments
