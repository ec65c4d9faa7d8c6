use crate::format::text;

/// A place in a text that moves forward by tokens and lines.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

#[inline]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.text.ceil_char_boundary(self.at)..]
    }

    /// Moves past white space, and returns the byte that follows.
    #[inline]
    pub(super) fn skip_space(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(&byte) if is_space(byte) => self.at += 1,
                next => return next.copied(),
            }
        }
    }

    /// Moves past the digits that follow any white space. `None` if there are none, or too many.
    #[inline]
    pub(super) fn number(&mut self) -> Option<u64> {
        self.skip_space().filter(u8::is_ascii_digit)?;
        let mut number: u64 = 0;
        while let Some(&digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            number = number.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?;
            self.at += 1;
        }
        Some(number)
    }

    /// The next token, which is empty at the end of the text.
    #[inline]
    pub(super) fn token(&mut self) -> &'a str {
        self.skip_space();
        let rest = self.rest();
        let run = &rest[..rest.bytes().take_while(|&byte| !is_space(byte)).count()];
        self.at = self.text.len() - rest.len() + run.len();
        run
    }

    /// The next few lines at most, however long they are.
    pub(super) fn glance(&self) -> &'a str {
        &self.rest()[..self.rest().floor_char_boundary(256)]
    }

    pub(super) fn peek(mut self) -> &'a str {
        self.token()
    }

    /// The rest of this line and the lines below, without the blank ones.
    pub(super) fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        text::lines(self.rest())
    }

    /// If this line ends here and the next holds a number alone: that number, and the place after it.
    #[inline]
    pub(super) fn number_on_next_line(mut self) -> Option<(u64, Self)> {
        let is_on_next_line = self.at_line_end();
        let number = self.number()?;
        (is_on_next_line && self.at_line_end()).then_some((number, self))
    }

    /// Whether the text ends here, or goes on with a terminator.
    #[inline]
    pub(super) fn ends_cases(mut self) -> bool {
        self.skip_space().is_none_or(|byte| byte == b'-' && self.peek() == "-1")
    }

    pub(super) fn offset_of(&self, part: &str) -> usize {
        text::offset_of(part, self.text).unwrap_or(self.at)
    }

    /// Whether nothing but spaces is left on this line.
    #[inline]
    pub(super) fn at_line_end(&self) -> bool {
        self.bytes().iter().find(|&&byte| !matches!(byte, b' ' | b'\t')).is_none_or(|&byte| text::is_line_end(byte))
    }
}

/// A token as a message quotes it.
pub(super) fn quoted(token: &str) -> String {
    match token {
        "" => "the end of the text".into(),
        _ => format!("{:?}", &token[..token.floor_char_boundary(24)]),
    }
}
