"""Building blocks for messages: layout, text, paging and forms. Nothing here sends anything."""
